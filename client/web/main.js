import { App } from './app.js';
import { find, render } from './lib/dom.js';
import { loadLanguage } from './lib/language.js';
import { applyTheme } from './lib/looks.js';
import { drawWith, redraw } from './lib/redraw.js';
import { enableSound } from './lib/sound.js';
import { t } from './lib/words.js';
import { syncSeats } from './net/cookie.js';
import { watchTickets } from './net/tickets.js';
import { replayScreen } from './replay/screen.js';
import { handleKey } from './room/keys.js';
import { roomScreen } from './room/screen.js';
import { titleScreen } from './title/screen.js';
import { gameTitle } from './ui/brand.js';
import { guardClicks, shield } from './ui/clicks.js';
import { topLayer } from './ui/dialog.js';
import { keepFocus, scrollToTop } from './ui/focus.js';
import { settleToast, toast } from './ui/toast.js';

const TICK_MS = 250;
const COUNTDOWN_MS = 1000;
const LONGEST_LOAD_MS = 3000;

applyTheme();
watchTickets(() => syncSeats(true));
// The first screen waits a moment for the player's language and seats, so that it is right at once.
await Promise.race([Promise.all([loadLanguage(), syncSeats()]), new Promise((resolve) => setTimeout(resolve, LONGEST_LOAD_MS))]);

const app = new App();
const root = /** @type {HTMLElement} */ (document.getElementById('app'));

function screen() {
  if (app.viewer) return replayScreen(app, app.viewer);
  // A solo game sets out without a glimpse of the lobby.
  return app.game && (!app.entering || app.game.showsBattle) ? roomScreen(app, app.game) : titleScreen(app);
}

drawWith(() => {
  const before = find('main');
  render(root, screen(), topLayer(toast(), shield()));
  const newScreen = find('main') !== before;
  if (newScreen) scrollToTop();
  settleToast(newScreen);
  keepFocus();
  const title = app.game?.choosing || app.game?.voting ? t('Your turn! · {title}', { title: gameTitle() }) : gameTitle();
  if (document.title !== title) document.title = title;
});

addEventListener('keydown', (event) => handleKey(event, app));
addEventListener('popstate', () => app.navigated());
// Another tab has saved a seat.
addEventListener('storage', redraw);
document.addEventListener('visibilitychange', () => document.hidden && app.game?.playback.skip());
setInterval(() => app.game?.tick(), TICK_MS);
setInterval(() => app.game?.room.phase === 'lobby' && redraw(), COUNTDOWN_MS);
guardClicks();
enableSound();
app.open();
