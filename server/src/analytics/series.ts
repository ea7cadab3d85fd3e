// Besides records, two other things are counted in the same tables, under ids that no record can have.

/** The evaluations of a record that served one variant. */
export function variantSeries(recordId: string, name: string): string {
  return `${recordId}/${name}`;
}
