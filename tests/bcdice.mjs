// Answers each line {system, command or table, dice} with what the real BCDice makes of it.

import { createInterface } from "node:readline";
import bcdice from "bcdice";

const loader = new bcdice.DynamicLoader();

async function answer({ system, command, table, dice }) {
  const game = new (await loader.dynamicLoad(system))(command ?? "");
  const sides = [];
  game.randomizer.$random = (size) => {
    const face = dice === null ? 1 : dice[sides.length];
    if (!(face >= 1 && face <= size)) throw new Error(`die ${sides.length + 1} is a d${size}, scripted as ${face}`);
    sides.push(size);
    return face;
  };
  const chart = table === undefined ? undefined : new bcdice.UserDefinedDiceTable(table);
  if (chart && !chart.validate()) return null;
  const result = chart ? chart.roll(game.randomizer) : game.eval();
  if (result === null) return null;
  const { text, success, failure, critical, fumble } = result;
  return { text, success, failure, critical, fumble, sides };
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(await answer(JSON.parse(line)).catch((error) => ({ error: error.message }))));
}
