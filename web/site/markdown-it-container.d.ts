// Its published types are written against markdown-it's CommonJS types, which differ from the ES module's.
declare module "markdown-it-container" {
  const plugin: import("markdown-it").PluginWithParams;
  export default plugin;
}
