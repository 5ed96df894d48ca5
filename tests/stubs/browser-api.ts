// The real module throws outside an extension. Unit tests run no code that calls the browser.
export default {};
