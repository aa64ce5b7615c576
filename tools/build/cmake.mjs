import { availableParallelism } from "node:os";
import { join } from "node:path";
import { companions, compilers, toolchainEnv } from "../setup/toolchain.mjs";
import { root, run, unlessDone } from "../shell.mjs";

const libraries = `-DCMAKE_PREFIX_PATH=${compilers}`;
const lint = `-DOPTLAB_CLANG_TIDY=${companions}/bin/clang-tidy`;

const CONFIGURE = {
  wasm: ["emcmake", "cmake", `-DCMAKE_FIND_ROOT_PATH=${compilers}`, "-DCMAKE_PREFIX_PATH=/", lint],
  native: ["cmake", libraries, lint],
  sanitize: ["cmake", libraries, "-DOPTLAB_SANITIZE=ON"],
  fuzz: ["cmake", libraries, `-DCMAKE_CXX_COMPILER=${compilers}/bin/clang++`], // libFuzzer is Clang's
};

/**
 * Builds `target` in build/NAME.
 * @param {keyof typeof CONFIGURE} name
 */
export async function cmakeBuild(name, target = "all") {
  const folder = join(root, "build", name);
  const [program, ...args] = [
    ...CONFIGURE[name],
    "-G",
    "Ninja",
    `-DCMAKE_MAKE_PROGRAM=${compilers}/bin/ninja`,
    "-B",
    folder,
  ];
  const env = toolchainEnv;
  await unlessDone(join(folder, ".configured"), args.join(" "), () =>
    run(program, args, { env, output: "on-failure" }),
  );
  await run("cmake", ["--build", folder, "--target", target, "-j", String(availableParallelism())], { env });
}
