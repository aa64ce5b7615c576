/** Shown wherever the data are. lessons/data/README.md has the sources. */
export const CREDITS = {
  engel: "Data: Ernst Engel (1857), as used by Koenker and Bassett (1982). Public domain.",
  mnist: "Data: MNIST, by Yann LeCun, Corinna Cortes and Christopher J. C. Burges. CC BY-SA 3.0.",
  digits: "Data: E. Alpaydin and C. Kaynak (1998), UCI Machine Learning Repository. CC BY 4.0.",
  movielens:
    "Data: MovieLens, small edition of 2016, from GroupLens Research (Harper and Konstan, 2015), who do not endorse this use. It is not for commercial use.",
  glove:
    "Word vectors: GloVe, by Jeffrey Pennington, Richard Socher and Christopher D. Manning (2014). Public domain.",
  diabetes: "Data: Efron, Hastie, Johnstone and Tibshirani (2004), Least Angle Regression.",
};
