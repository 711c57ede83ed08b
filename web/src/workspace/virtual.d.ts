// Made by bundling/examples.ts.
declare module "virtual:examples" {
  const examples: Record<string, import("./examples").Example[]>;
  export default examples;
}
