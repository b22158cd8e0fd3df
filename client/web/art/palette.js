export const INK = '#1d1428';
export const PAPER = '#fff4dc';

/**
 * The paints of a creature: five follow its hue, the rest are materials.
 * @param {number} hue
 * @returns {Record<string, string>}
 */
export function palette(hue) {
  return {
    main: `hsl(${hue} 58% 54%)`,
    dark: `hsl(${hue} 48% 35%)`,
    deep: `hsl(${hue} 36% 22%)`,
    light: `hsl(${hue} 75% 78%)`,
    glow: `hsl(${hue} 100% 68%)`,
    muted: `hsl(${hue} 22% 56%)`,
    dusk: `hsl(${hue} 22% 39%)`,
    pale: `hsl(${hue} 35% 86%)`,
    ink: INK,
    shade: '#1d142833',
    shine: '#ffffff66',
    white: '#fffaf0',
    bone: '#f0e4c8',
    gold: '#ffc53d',
    red: '#e8453c',
    pink: '#f59aa0',
    leaf: '#4fa653',
    wood: '#96603a',
    leather: '#573626',
    steel: '#d3dcea',
    iron: '#8794ad',
    skin: '#f7c9a0',
    tan: '#d99a68',
    umber: '#9c6240',
  };
}
