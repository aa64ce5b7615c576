import assert from "node:assert/strict";
import { test } from "node:test";
import { finish } from "../conformance/shipped.mjs";
import { assertClose } from "./close.mjs";
import { dice } from "./dice.mjs";

// y = 3 + 0.002 income − 4 share, exactly.
const HEAD = ["income", "share", "y"];
const ROWS = [
  [52000.5, 0.25, 106.001],
  [1200, 0.5, 3.4],
  [87250, 0.125, 177],
  [43000, 0.75, 86],
  [990.25, 0.1, 4.5805],
];
const sheet = (rows, separator = ",", end = "\n") => rows.map((row) => row.join(separator) + end).join("");
const each = (write) => [HEAD, ...ROWS.map((row) => row.map(write))];
const CLEAN = sheet([HEAD, ...ROWS]);
const fit = (table, more) => finish("least-squares", { table, target: "y", steps: 0, ...more });

const FORMS = {
  clean: CLEAN,
  "semicolons and decimal commas": sheet(
    each((value) => String(value).replace(".", ",")),
    ";",
  ),
  "German thousands": sheet(
    each((value) => value.toLocaleString("de", { maximumFractionDigits: 4 })),
    ";",
  ),
  "French thousands": sheet(
    each((value) => value.toLocaleString("fr", { maximumFractionDigits: 4 })),
    "\t",
  ),
  "quoted, with thousands": sheet(
    each((value) => `"${value.toLocaleString("en", { maximumFractionDigits: 4 })}"`),
  ),
  "money and percentages": sheet(each((value, j) => [`$${value}`, `${100 * value}%`, value][j])),
  "a mark and CRLF": `\uFEFF${sheet([HEAD, ...ROWS], ",", "\r\n")}`,
  "old Mac lines": sheet([HEAD, ...ROWS], ",", "\r"),
  "aligned by spaces": sheet([HEAD, ...ROWS], "    "),
  "spaces after commas": sheet([HEAD, ...ROWS], ", "),
  "Excel's hint": `sep=;\n${sheet([HEAD, ...ROWS], ";")}`,
  titles: `Survey, spring wave\nExported,2026\n\n${CLEAN}`,
  "padded titles, units and a total": sheet([
    ["Survey", "", ""],
    ["", "", ""],
    HEAD,
    ["(EUR)", "(0-1)", "(kg)"],
    ...ROWS,
    ["Total", 1.725, 376.98],
  ]),
  "blank rows, and a separator at each end": sheet([HEAD, [], ...ROWS, ["", "", ""]], ",", ",\n"),
  gaps: `${CLEAN}NA,0.5,3\n7,,3\n7,0.5,#N/A\n`,
  "pandas's index": sheet([["", ...HEAD], ...ROWS.map((row, i) => [i, ...row])]),
  "R's row names": sheet(
    [HEAD.map((name) => `"${name}"`), ...ROWS.map((row, i) => [`"${i + 1}"`, ...row])],
    " ",
  ),
  "text and dates": sheet([
    ["who", "day", ...HEAD],
    ...ROWS.map((row, i) => [`"No. ${i}, Ltd"`, `2026-01-0${i + 1}`, ...row]),
  ]),
  "a title with a year": `Survey,2024,\n${CLEAN}Source: a survey, 2024\n`,
  "statistics at the end": sheet([
    ["who", ...HEAD],
    ...ROWS.map((row, i) => [`p${i}`, ...row]),
    ...["Mean", "SD", "Max"].map((name) => [name, 1, 2, 3]),
  ]),
  "sums with no label": sheet([
    ["who", ...HEAD],
    ...ROWS.map((row, i) => [`p${i}`, ...row]),
    ["", 184440.75, 1.725, 376.9815],
  ]),
  "pandas's printout": sheet([HEAD, ...ROWS.map((row, i) => [i, ...row])], "  "),
  "decimal commas and spaces": sheet(
    each((value) => value.toFixed(4).replace(".", ",")),
    " ",
  ),
  "two files joined": sheet([HEAD, ...ROWS.slice(0, 2), HEAD, ...ROWS.slice(2)]),
};

for (const [form, table] of Object.entries(FORMS)) {
  test(`a table with ${form} gives the same fit`, async () => {
    const { solution, table: read } = await fit(table);
    assert.deepEqual([read.rows, read.features], [5, ["income", "share"]]);
    assertClose(solution, [3, 0.002, -4], 1e-10);
  });
}

test("what is left out is named", async () => {
  assert.match((await fit(FORMS.gaps)).table.notes.join(), /3 rows with gaps/);
  assert.match((await fit(FORMS["text and dates"])).table.notes.join(), /“who”, “day”, as not numbers/);
  assert.deepEqual(
    (await fit(CLEAN.replace("income", "Gr\uFFFD\uFFFDe"), { columns: "Größe" })).table.features,
    ["Gr\uFFFD\uFFFDe"],
  );
  assertClose((await fit(",0,1\n0,1.5,4\n1,2.5,6\n2,4,9\n", { target: "1" })).solution, [1, 2], 1e-12);
  await assert.rejects(fit("1,3O\n2,5\n3,7\n4,9\n", { target: "column2" }), /“3O”/);
  assert.equal((await fit("who,x,y\nAl,1,2\nBo,2,3\nMax,3,5\n")).table.rows, 3);
  assert.equal((await fit(sheet(ROWS), { target: "column3" })).table.rows, 5);
});

test("what is in doubt is refused, with its cause", async () => {
  const doubtful = "x;y\n1,234;2\n2,468;4\n3,702;6\n";
  for (const [table, cause] of [
    [doubtful, /Row 2.*“1,234”.*Set decimal/],
    [`${CLEAN}5,<0.1,3\n`, /Row 7, column “share”: “<0.1”/],
    [`${CLEAN}5,0,5,3\n`, /Row 7 has 4 cells/],
    [`${CLEAN}5,"0.5,3\n1,2,3\n`, /quotation mark/],
    ["x;y\n1,5;2\n2.5;4\n3,5;6\n", /decimal mark/],
    ["y\n1,5\n2,25\n3,5\n", /one name over two columns/],
    ["PK\x03\x04\0\0", /Save the sheet as CSV/],
    ["x,y\n", /no rows/],
    ["who x y\nAnn Lee 2 50\nBob 3 55\nCy 5 70\nDi 8 90\n", /Row 2 has 4 cells/],
    ["0,1\n1.5,3.2\n2.5,5.1\n3.1,7.4\n", /names that pandas gives/],
    ["x\ty\n900\t1\n1.800\t2\n2.700\t3\n", /Set decimal/],
    ["x,z\n1,2\n3,4\n", /no column “y”.*“x”, “z”/],
    [`${"x,".repeat(2500)}y\n`.repeat(3), /at most 2,000 columns/],
  ])
    await assert.rejects(fit(table), cause);
  assertClose((await fit(doubtful, { decimal: "comma" })).solution, [0, 2 / 1.234], 1e-12);
  assertClose((await fit(doubtful, { decimal: "point" })).solution, [0, 2 / 1234], 1e-12);
});

const { uniform, list } = dice(7);
const RAW = list(300, () => [3e4 + 5e4 * uniform(), uniform(), 1990 + Math.floor(30 * uniform())]);
const signal = ([income, share, year]) => 4e-5 * (income - 55e3) - 3 * (share - 0.5) + 0.02 * (year - 2005);
const tableOf = (rows, y) =>
  sheet([[...rows[0].map((_, j) => `x${j}`), "y"], ...rows.map((row, i) => [...row, y[i]])]);
const predict = ([intercept, ...slopes], row) =>
  slopes.reduce((sum, slope, j) => sum + slope * row[j], intercept);

/** Each column's cosine with the residuals, which is 0 at the optimum. */
const cosines = (rows, residuals) =>
  [rows.map(() => 1), ...rows[0].map((_, j) => rows.map((row) => row[j]))].map(
    (column) =>
      column.reduce((sum, x, i) => sum + x * residuals[i], 0) /
      (Math.hypot(...column) * Math.hypot(...residuals)),
  );

test("every regression recovers an exact law in raw units, beside constant and repeated columns", async () => {
  for (const rows of [RAW, RAW.map((row) => [...row, 0.1, row[1]])]) {
    const y = rows.map((row) => 100 + signal(row));
    for (const [name, more] of [
      ["least-squares"],
      ["quantile-regression"],
      ["lasso", { lambda: 0 }],
      ["best-subset", { size: 3 }],
      ["best-subset", { size: 3, loss: "absolute" }],
      ["sgd", { epochs: 200 }],
    ]) {
      const { solution } = await finish(name, { table: tableOf(rows, y), ...more });
      assertClose(
        rows.map((row) => predict(solution, row)),
        y,
        1e-7,
      );
    }
  }
});

test("with more features than rows, least squares fits exactly and says that others do", async () => {
  const rows = list(4, () => list(9, (j) => uniform() * 10 ** (j % 5)));
  const table = tableOf(rows, [1, 5, 2, 7]);
  const { solution, message } = await finish("least-squares", { table });
  assertClose(
    rows.map((row) => predict(solution, row)),
    [1, 5, 2, 7],
    1e-9,
  );
  assert.match(message, /Only 4 of the 10/);
  assert.ok((await finish("lasso", { table })).support.length <= 3);
});

test("classes may be words or any two numbers", async () => {
  const y = RAW.map((row) => Number(uniform() < 1 / (1 + Math.exp(-signal(row)))));
  for (const labels of [
    [0, 1],
    ["no", "Yes"],
    [-1, 1],
    [1, 2],
    ["FALSE", "TRUE"],
  ]) {
    const table = tableOf(
      RAW,
      y.map((label) => labels[label]),
    );
    const { solution, status, optimum } = await finish("logistic-regression", { table });
    assert.equal(status, "converged");
    assertClose(
      cosines(
        RAW,
        RAW.map((row, i) => y[i] - 1 / (1 + Math.exp(-predict(solution, row)))),
      ),
      [0, 0, 0, 0],
      1e-9,
    );
    assertClose(optimum.coefficients, solution, 1e-6);
    assertClose(
      (await finish("likelihood", { table, model: "bernoulli" })).solution,
      y.reduce((a, b) => a + b) / 300,
      1e-14,
    );
    const svm = await finish("svm", { table });
    assertClose(
      RAW.map((row, i) => (2 * y[i] - 1) * predict(svm.solution, row)),
      svm.margins,
      1e-9,
    );
  }
  await assert.rejects(finish("svm", { table: CLEAN, target: "y" }), /two classes/);
});

test("the network and the sampler work in standard units", async () => {
  const table = tableOf(
    RAW,
    RAW.map(([income]) => 1e4 * Math.sin(income / 1e4)),
  );
  assert.ok((await finish("mlp", { table })).objective < 0.01);
  // Symmetric in the sign of x1, and with as many of each class.
  const rows = [-2, -1, 1, 2].flatMap((a) => [-5, 5].map((b) => [1000 + a, b]));
  const { exact } = await finish("posterior", { table: tableOf(rows, [0, 0, 1, 1, 0, 0, 1, 1]), steps: 0 });
  assertClose([exact.mean[0], exact.mean[2]], [0, 0], 1e-6);
  assert.ok(exact.mean[1] > 0);
});
