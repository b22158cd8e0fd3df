// Every sound is made here from oscillators and noise.

import { settings } from './settings.js';

/** @type {AudioContext | undefined} */
let context;
/** @type {{volume: AudioParam, pitches: AudioParam[]} | undefined} */
let drone;

/** A fifth and an octave, each a little off so that they shimmer. */
const HUM_PARTIALS = [1, 1.503, 2.006];
const HUM_HOLD_SECONDS = 0.6;

/**
 * Browsers allow sound only after a click or a key press, so this waits for one. It stops again when
 * iOS takes a call or locks the screen, which is the state "interrupted".
 */
export function enableSound() {
  const resume = () => {
    if (context && context.state !== 'running' && !document.hidden) context.resume().catch(() => {});
  };
  const start = () => {
    if (settings.muted || navigator.userActivation?.hasBeenActive === false) return;
    context ??= new AudioContext();
    context.onstatechange = resume;
    resume();
  };
  addEventListener('click', start);
  addEventListener('keydown', start);
  document.addEventListener('visibilitychange', resume);
}

/**
 * @param {(audio: AudioContext, at: number) => [AudioScheduledSourceNode, AudioNode]} make source and its last node
 * @param {number} seconds
 * @param {number} volume
 * @param {number} delay
 */
function play(make, seconds, volume, delay) {
  if (settings.muted || context?.state !== 'running') return;
  const at = context.currentTime + delay;
  const [source, output] = make(context, at);
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain.setValueAtTime(0, at).linearRampToValueAtTime(volume, at + 0.005);
  envelope.gain.exponentialRampToValueAtTime(0.001, at + seconds);
  output.connect(envelope).connect(context.destination);
  source.start(at);
  source.stop(at + seconds);
}

/**
 * @param {number} hertz
 * @param {{to?: number, seconds?: number, type?: OscillatorType, volume?: number, delay?: number}} [shape]
 */
function tone(hertz, { to = hertz, seconds = 0.18, type = 'triangle', volume = 0.12, delay = 0 } = {}) {
  play((audio, at) => {
    const oscillator = new OscillatorNode(audio, { type });
    oscillator.frequency.setValueAtTime(hertz, at).exponentialRampToValueAtTime(to, at + seconds);
    return [oscillator, oscillator];
  }, seconds, volume, delay);
}

/**
 * @param {number} hertz
 * @param {number} seconds
 * @param {number} [delay]
 */
function noise(hertz, seconds, delay = 0) {
  play((audio) => {
    const buffer = audio.createBuffer(1, Math.ceil(audio.sampleRate * seconds), audio.sampleRate);
    buffer.copyToChannel(Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1), 0);
    const source = new AudioBufferSourceNode(audio, { buffer });
    return [source, source.connect(new BiquadFilterNode(audio, { type: 'bandpass', frequency: hertz }))];
  }, seconds, 0.3, delay);
}

/**
 * @param {number[]} semitones above middle C
 * @param {number} gap seconds between notes
 */
function melody(semitones, gap) {
  semitones.forEach((note, place) => tone(261.6 * 2 ** (note / 12), { delay: place * gap, seconds: gap * 3 }));
}

/** @param {AudioContext} audio */
function startDrone(audio) {
  const output = new GainNode(audio, { gain: 0 });
  output.connect(audio.destination);
  const pitches = HUM_PARTIALS.map((ratio) => {
    const oscillator = new OscillatorNode(audio, { type: 'sine', frequency: 110 * ratio });
    oscillator.connect(output);
    oscillator.start();
    return oscillator.detune;
  });
  return { volume: output.gain, pitches };
}

/**
 * The Dice's hum. It fades away unless it is called for again and again.
 * @param {number} luck 0 to 1: it grows louder, and an octave higher
 */
export function hum(luck) {
  if (settings.muted || context?.state !== 'running') return;
  drone ??= startDrone(context);
  const now = context.currentTime;
  for (const pitch of drone.pitches) pitch.setTargetAtTime(1200 * luck, now, 0.15);
  drone.volume.cancelScheduledValues(now).setTargetAtTime(0.003 + 0.016 * luck, now, 0.15).setTargetAtTime(0, now + HUM_HOLD_SECONDS, 0.1);
}

export const sounds = {
  /** @param {boolean} heavy */
  hit(heavy) {
    noise(heavy ? 700 : 1200, heavy ? 0.28 : 0.12);
    tone(heavy ? 190 : 150, { to: 45, type: 'square', volume: heavy ? 0.1 : 0.05 });
  },
  miss: () => noise(3200, 0.16),
  heal: () => melody([7, 12, 16], 0.06),
  status: () => tone(420, { to: 720, type: 'sine' }),
  fall: () => tone(260, { to: 50, seconds: 0.45, type: 'sawtooth', volume: 0.05 }),
  onceMore: () => melody([7, 12, 19, 24], 0.06),
  guard: () => tone(1250, { to: 900, type: 'square', seconds: 0.12, volume: 0.04 }),
  summon: () => tone(90, { to: 520, type: 'sawtooth', seconds: 0.5, volume: 0.05 }),
  transform: () => melody([-12, -6, -11, -5, 0], 0.1),
  fizzle: () => noise(5000, 0.4),
  speak: () => melody([-5, -3, -7], 0.05),
  vote: () => tone(660, { to: 990, type: 'sine', seconds: 0.1 }),
  /** @param {number} passes each one of a chain is higher */
  baton: (passes) => melody([5, 9, 12, 17].map((note) => note + 3 * Math.min(passes, 4)), 0.07),
  /**
   * @param {number} fanfare seconds before the blows start
   * @param {number} brawl seconds that they last
   */
  allOut(fanfare, brawl) {
    melody([0, 7, 12, 16, 19, 24], fanfare / 9);
    for (let blow = 0; blow < 9; blow++) noise(400 + ((blow * 370) % 900), 0.12, fanfare + (blow * brawl) / 9);
  },
  yourTurn: () => melody([12, 19], 0.09),
  chat: () => tone(880, { type: 'sine', seconds: 0.08, volume: 0.06 }),
  victory: () => melody([0, 4, 7, 12, 7, 12, 16, 19], 0.11),
  finale: () => melody([0, 4, 7, 12, 5, 9, 12, 17, 7, 11, 14, 19, 24, 19, 24, 28], 0.14),
  defeat: () => melody([7, 3, 0, -5], 0.22),
  /** @param {number} stacks the pitch rises with them */
  roll(stacks) {
    for (const delay of [0, 0.05, 0.11]) noise(2400 + stacks * 30, 0.03, delay);
    tone(330 * 2 ** (Math.min(stacks, 60) / 30), { delay: 0.12 });
  },
  /** @param {number} stacks the more were spent, the longer the run of coins */
  jackpot(stacks) {
    const length = 3 + Math.min(Math.ceil(stacks / 5), 12);
    melody(Array.from({ length }, (_, place) => 12 + [0, 4, 7][place % 3] + 5 * Math.floor(place / 3)), 0.05);
  },
};
