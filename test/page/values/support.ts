import fc from 'fast-check';

export const outcome = (parsed) => parsed.value ?? parsed.failure;

const LOCALES = 'en-US en-IN de-DE de-CH fr-FR es-ES pt-BR sv-SE pl-PL ru-RU ja-JP ar-EG tr-TR';
export const anyLocale = fc.constantFrom(...LOCALES.split(' '));
