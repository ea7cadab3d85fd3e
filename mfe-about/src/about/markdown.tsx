import type { ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';

const COMPONENTS: Components = {
  // The page has its own first-level heading.
  h1: 'h2',
  // Showing an image would fetch it, perhaps from a third party.
  img: ({ alt }) => alt,
};

/** HTML in the text is shown as text, never run. */
export function Markdown({ text }: { text: string }): ReactNode {
  return (
    <ReactMarkdown remarkPlugins={[remarkGfm]} components={COMPONENTS}>
      {text}
    </ReactMarkdown>
  );
}
