/** A text whose code is between backticks. */
export function Backticked({ text }: { text: string }) {
  return <>{text.split("`").map((piece, index) => (index % 2 ? <code>{piece}</code> : piece))}</>;
}
