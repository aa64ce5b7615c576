/** Shown wherever the data are. lessons/data/README.md has the sources. */
export const CREDITS = {
  engel: "Data: Ernst Engel (1857), as used by Koenker and Bassett (1982). Public domain.",
  diabetes: "Data: Efron, Hastie, Johnstone and Tibshirani (2004), Least Angle Regression.",
};
