import text from "../../../lessons/data/engel.csv";
import { readOwnTable } from "./own-table.ts";

export const engel = () => readOwnTable(text);
