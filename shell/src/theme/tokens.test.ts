import { theme } from 'antd';
import { themeFor } from './tokens';

function luminance(hex) {
  const [red, green, blue] = hex.match(/\w\w/g).map((pair) => {
    const value = parseInt(pair, 16) / 255;
    return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
  });
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

test.each(['light', 'dark'])('primary text is readable on its tint in the %s theme, hovered too', (scheme) => {
  const { colorPrimary, colorPrimaryBg, colorPrimaryBgHover } = theme.getDesignToken(themeFor(scheme));
  for (const tint of [colorPrimaryBg, colorPrimaryBgHover]) {
    const pair = [colorPrimary, tint].map((color) => luminance(color) + 0.05);
    expect(Math.max(...pair) / Math.min(...pair)).toBeGreaterThanOrEqual(4.5);
  }
});
