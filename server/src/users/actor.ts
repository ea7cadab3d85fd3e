/** Whoever asks for something. Permissions follow `userId`; history keeps `kind` and `label`. */
export interface Actor {
  kind: 'person';
  userId: string;
  label: string;
}

/** The signed-in person behind a request. */
export interface Caller extends Actor {
  /** Empty when the identity provider gave none. */
  email: string;
  name: string;
  operator: boolean;
  /** When the request's token runs out, in milliseconds since 1970. */
  expiresAt: number;
}
