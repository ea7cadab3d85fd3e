declare module '*.module.css' {
  const classNames: Record<string, string>;
  export default classNames;
}

declare module '*.css';

declare module '*.md' {
  const text: string;
  export default text;
}
