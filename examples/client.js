#!/usr/bin/env node
// client.js [HOST [PORT [CODE]]]: fights one battle beside three bots, or joins the room CODE.
import { createInterface } from 'node:readline';
import { connect } from 'oncemore-client';

const [host = '127.0.0.1', port = '7411', room] = process.argv.slice(2);
const keyboard = createInterface({ input: process.stdin });
const lines = keyboard[Symbol.asyncIterator]();

/** @param {import('oncemore-client/protocol').Battle} battle */
async function ask({ options, participants }) {
  const moves = options.filter((option) => !option.blocked).flatMap((option) =>
    (option.targets.length ? option.targets : [undefined]).map((target) => ({ option, target })));
  moves.forEach(({ option, target }, number) => console.log(`  ${number}: ${option.name}`,
    target === undefined ? '' : `on ${participants[target].name} (${participants[target].hp} HP)`));
  console.log('Your move [0]:');
  return moves[Number((await lines.next()).value)] ?? moves[0];
}

async function play() {
  const client = await connect(`${host}:${port}`);
  const place = await (room ? client.roomJoin({ room, name: 'JavaScript' }) : client.roomCreate({ name: 'JavaScript' }));
  console.log(`Room ${place.room}`);
  if (!room) {
    for (let bots = 0; bots < 3; bots++) await client.roomAddbot();
    await client.battleStart({ powerlevel: 1 });
  }
  for await (const { state: { battle }, shots, missed, myTurn, choose } of client.updates()) {
    if (missed) console.log('(Some moves were missed.)');
    for (const shot of shots) console.log(shot.map((action) => action.blurb).join(' '));
    if (battle?.outcome) {
      console.log(`Outcome: ${battle.outcome}`);
      break;
    }
    if (battle && myTurn) {
      const { option, target } = await ask(battle);
      await choose(option, target);
    }
  }
  await client.roomLeave();
  client.close();
  keyboard.close();
}

play().catch((error) => {
  console.error(error.message);
  process.exit(1);
});
