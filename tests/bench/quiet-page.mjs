/** A blank page in a new context, once the browser's own start-up work, about a second of it, is over. */
export async function quietPage(browser, options) {
  const page = await browser.newPage(options);
  await page.waitForTimeout(1500);
  return page;
}
