import text from "../../../lessons/data/diabetes.csv";
import { readOwnTable } from "./own-table.ts";

export const diabetes = () => readOwnTable(text);
