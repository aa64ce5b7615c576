import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

// Imports point one way: a layer may use only those after it.
const LAYERS = ["widgets", "ui", "experiments", "runtime"];

export default defineConfig(
  { ignores: ["build", "tests/gpu/build", "dist", ".toolchain"] },
  js.configs.recommended,
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ["web/**/*.ts", "tools/**/*.mjs"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "no-undef": "off", // tsc knows better
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
    },
  },
  LAYERS.map((layer, i) => ({
    files: [`web/${layer}/**`],
    rules: {
      "no-restricted-imports": [
        "error",
        { patterns: ["entries", "site", ...LAYERS.slice(0, i)].map((above) => `**/${above}/**`) },
      ],
    },
  })),
);
