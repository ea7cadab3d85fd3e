import '@testing-library/jest-dom';
import { configure } from '@testing-library/react';

configure({ asyncUtilTimeout: 20_000 });

const ignore = (): void => undefined;

// What antd expects of a browser and jsdom lacks. The screen is wide and never resizes.
const computeStyle = window.getComputedStyle.bind(window);
Object.assign(window, {
  matchMedia: (media: string) => ({
    media,
    matches: media.includes('min-width'),
    addEventListener: ignore,
    removeEventListener: ignore,
  }),
  ResizeObserver: class {
    observe = ignore;
    unobserve = ignore;
    disconnect = ignore;
  },
  MessageChannel: class {
    port1: { onmessage?: () => void } = {};
    port2 = { postMessage: () => setTimeout(() => this.port1.onmessage?.()) };
  },
  getComputedStyle: (element: Element) => computeStyle(element),
  scrollTo: ignore,
});
