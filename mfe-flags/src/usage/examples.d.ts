/** The examples are only ever imported as text. */
declare module '@halyard/examples/*' {
  const text: string;
  export default text;
}
