#!/usr/bin/env node
// client.js [HOST [PORT [CODE]]]: fights one battle beside three bots, or joins the room CODE.
/** @typedef {{action: string, name: string, spellindex: number, item?: string, targets: number[], blocked: string}} Choice */
/** @typedef {{turn: number, open: number, waiting: boolean, outcome: string, options: Choice[], turns: {blurb: string}[][], participants: {name: string, seat: number, hp: number}[]}} Battle */

/** @param {string[]} args @returns {Promise<void>} */
async function play([host = '127.0.0.1', port = '7411', code]) {
  const [net, readline] = await Promise.all([import('node:net'), import('node:readline')]);
  const socket = net.connect(Number(port), host);
  const keyboard = readline.createInterface({ input: process.stdin })[Symbol.asyncIterator]();
  /** @type {(type: string, fields?: object) => boolean} */
  const send = (type, fields) => socket.write(`${JSON.stringify({ type, ...fields })}\n`);

  /** @param {Battle} battle */
  async function choose({ options, participants, turn }) {
    const moves = options.filter((option) => !option.blocked).flatMap((option) =>
      (option.targets.length ? option.targets : [undefined]).map((target) => ({ ...option, target })));
    moves.forEach(({ name, target }, number) => console.log(`  ${number}: ${name}`,
      target === undefined ? '' : `on ${participants[target].name} (${participants[target].hp} HP)`));
    console.log('Your move [0]:');
    const { action, spellindex, item, target } = moves[Number((await keyboard.next()).value)] ?? moves[0];
    send('battle.act', { action, spellindex, item, targetindex: target, turn });
  }

  send(code ? 'room.join' : 'room.create', { name: 'JavaScript', room: code });
  let seat, answered, /** @type {Battle | undefined} */ battle;
  for await (const line of readline.createInterface({ input: socket })) {
    const message = JSON.parse(line);
    if (message.type === 'state' && (battle = message.state.battle)) {
      for (const shot of battle.turns) console.log(shot.map((action) => action.blurb).join(' '));
      if (battle.outcome) {
        console.log(`Outcome: ${battle.outcome}`);
        return void socket.end('{"type":"room.leave"}\n', () => process.exit(0));
      }
    } else if (message.type === 'error' && message.code !== 'stale_turn') {
      throw new Error(message.message);
    } else if (message.token) {
      seat = message.seat;
      console.log(`Room ${message.room}`);
      for (let bots = 0; !code && bots < 3; bots++) send('room.addbot');
      if (!code) send('battle.start', { powerlevel: 1 });
    }
    if (battle?.waiting && battle.turn !== answered && battle.participants[battle.open].seat === seat) {
      answered = battle.turn;
      await choose(battle);
    }
  }
  throw new Error('The server closed the connection.');
}

play(process.argv.slice(2)).catch((error) => {
  console.error(error.message);
  process.exit(1);
});
