// npm run conformance -- PATH… [--only PATTERN]
import { parseArgs } from "node:util";
import { casesIn } from "./cases.mjs";

function chosenCases() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { only: { type: "string", default: "" } },
  });
  if (positionals.length === 0)
    throw new Error("give one or more files or folders, such as tests/reference/expressions.json");
  const only = new RegExp(values.only);
  const cases = positionals
    .flatMap(casesIn)
    .filter(({ group, name }) => only.test(name) || only.test(`${group}/${name}`));
  if (cases.length === 0) throw new Error("no case was found");
  return cases;
}

let cases;
try {
  cases = chosenCases();
} catch (error) {
  console.error(`conformance: ${error.message}`);
  process.exit(2);
}

let failed = 0;
for (const { group, name, check } of cases) {
  const fault = await check().then(
    () => "",
    (error) => error.message ?? String(error),
  );
  if (fault) failed++;
  console.log(fault ? `FAIL ${group}/${name}: ${fault}` : `ok   ${group}/${name}`);
}
console.log(`${cases.length - failed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
