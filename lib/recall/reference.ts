/** A hit in a past session is named by digests of its session and of its text. */
export const TALK_REFERENCE = /^[\da-f]{6}@[\da-f]{6}$/;
