// What a person does with a page.

export class Player {
  constructor(page) {
    this.page = page;
  }

  async newTab() {
    return new Player(await this.page.context().newPage());
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: typeof name === 'string' });
  }

  press(name) {
    return this.button(name).click();
  }

  sees(text, within = 'body') {
    return this.page.locator(within).getByText(text).first().waitFor();
  }

  async arrive(url, name) {
    await this.page.goto(url);
    // The heroes come with the server's greeting.
    await this.page.locator('.player').first().waitFor();
    if (name) await this.page.locator('input[name=name]').fill(name);
  }

  /** Gives the invite link. */
  async host(url, name) {
    await this.arrive(url, name);
    await this.press('Host a room');
    return this.page.getByLabel('Invite link').inputValue();
  }

  async join(link, name, way = 'Join the party') {
    await this.arrive(link, name);
    await this.press(way);
    await this.page.locator('.room').waitFor();
  }

  myTurn() {
    return this.page.locator('.option').first().waitFor();
  }

  async choose(option, target) {
    await this.page.locator('.option', { has: this.page.getByText(option, { exact: true }) }).click();
    if (target) await this.page.locator('.target', { hasText: target }).click();
  }

  async say(text) {
    const shut = await this.page.getByLabel('Message').isHidden();
    if (shut) await this.press(/^Chat/);
    await this.page.getByLabel('Message').fill(text);
    await this.press('Send');
    if (shut) await this.press('Close the chat');
  }

  /** Presses a button of the open dialog. */
  confirm(name) {
    return this.page.getByRole('dialog').getByRole('button', { name, exact: true }).click();
  }

  /** Presses a button of the room menu. */
  async fromMenu(name) {
    await this.press('Room menu');
    await this.confirm(name);
  }

  unit(name) {
    return this.page.locator('.unit', { has: this.page.getByText(name, { exact: true }) });
  }

  /** Waits until the battlefield shows that much HP. */
  hp(name, amount) {
    return this.unit(name).locator(`.hp[aria-valuenow="${amount}"]`).waitFor();
  }

  outcome(name) {
    return this.page.getByRole('img', { name, exact: true }).waitFor();
  }

  log() {
    return this.page.getByRole('log', { name: 'Battle log' }).locator('p').allTextContents();
  }

  /** With SCREENSHOTS set to a folder, leaves a picture of the page there. */
  async snap(name) {
    if (process.env.SCREENSHOTS) await this.page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png`, fullPage: true, caret: 'initial' });
  }

  /** Attacks the first target on each of its turns, until the result is up. */
  async fightToTheEnd() {
    const next = this.page.locator('.option, .target, .result').first();
    while (!(await next.evaluate((element) => element.matches('.result') || element.click())));
  }

  /** From now on, notes each effect's words in `window.effects`; one list for what appears together. */
  watchEffects() {
    return this.page.evaluate(() => {
      window.effects = [];
      new MutationObserver((changes) => {
        const added = changes.flatMap((change) => [...change.addedNodes]).filter((node) => node.matches?.('.pop, .banner, .dice-burst'));
        const words = (node) => node.querySelector('.lettering')?.ariaLabel ?? ([...node.children].map((part) => part.textContent).join(' ').trim() || `${node.childElementCount} dice`);
        if (added.length) window.effects.push(added.map(words));
      }).observe(document.body, { childList: true, subtree: true });
    });
  }

  effects() {
    return this.page.evaluate(() => window.effects);
  }
}

/** Ada the Gambler, on her first turn against a Straw Wolf and a Grue. */
export async function aloneInBattle(world, server, options) {
  const ada = await world.player(options);
  await ada.host(server.url, 'Ada');
  await ada.press('Start the battle');
  await ada.myTurn();
  return ada;
}

/** Ada the Gambler hosts, and Bo the Cardsharp has followed her link. */
export async function twoInLobby(world, server, guestName = 'Bo') {
  const [ada, bo] = [await world.player(), await world.player()];
  const link = await ada.host(server.url, 'Ada');
  await bo.join(link, guestName);
  return { ada, bo, link };
}

/** A raw client hosts as Ada, on a clock that only `test.advance` moves, and Bo has followed the link. */
export async function guestOfScript(world, server, { fields, ...options } = {}) {
  const host = server.connect();
  const { room, token } = await host.ask('room.create', { name: 'Ada', clock: 'manual', ...fields });
  const link = `${server.url}/r/${room}`;
  const bo = await world.player(options);
  await bo.join(link, 'Bo');
  return { host, bo, room, token, link };
}
