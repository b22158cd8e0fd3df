import { App } from './app.js';
import { find, render } from './lib/dom.js';
import { drawWith, redraw } from './lib/redraw.js';
import { enableSound } from './lib/sound.js';
import { replayScreen } from './replay/screen.js';
import { handleKey } from './room/keys.js';
import { roomScreen } from './room/screen.js';
import { titleScreen } from './title/screen.js';
import { guardClicks, shield } from './ui/clicks.js';
import { topLayer } from './ui/dialog.js';
import { keepFocus, scrollToTop } from './ui/focus.js';
import { settleToast, toast } from './ui/toast.js';

const TICK_MS = 250;
const COUNTDOWN_MS = 1000;

const app = new App();
const root = /** @type {HTMLElement} */ (document.getElementById('app'));

function screen() {
  if (app.viewer) return replayScreen(app, app.viewer);
  // A solo game sets out without a glimpse of the lobby.
  return app.game && (!app.entering || app.game.onStage) ? roomScreen(app, app.game) : titleScreen(app);
}

drawWith(() => {
  const before = find('main');
  render(root, screen(), topLayer(toast(), shield()));
  const newScreen = find('main') !== before;
  if (newScreen) scrollToTop();
  settleToast(newScreen);
  keepFocus();
  const title = app.game?.choosing || app.game?.voting ? 'Your turn! · Oncemore' : 'Oncemore';
  if (document.title !== title) document.title = title;
});

addEventListener('keydown', (event) => handleKey(event, app));
addEventListener('popstate', () => app.open());
// Another tab has saved a seat.
addEventListener('storage', redraw);
document.addEventListener('visibilitychange', () => document.hidden && app.game?.playback.skip());
setInterval(() => app.game?.tick(), TICK_MS);
setInterval(() => app.game?.room.phase === 'lobby' && redraw(), COUNTDOWN_MS);
guardClicks();
enableSound();
app.open();
