/** A quotation from a past session is named by digests of its session and of its message. */
export const QUOTATION_REFERENCE = /^[\da-f]{6}@[\da-f]{6}$/;
