/** Stands in for the SDK's JSON Schema validator, which only elicitation uses and which would slow every start. */
export class AjvJsonSchemaValidator {
  getValidator(): never {
    throw new Error('This server does not use elicitation.');
  }
}
