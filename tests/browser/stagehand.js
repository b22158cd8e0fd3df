export * from './scenes.js';
