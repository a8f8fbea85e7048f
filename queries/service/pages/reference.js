// The HTTP API, from its OpenAPI description.

import { request } from "./api.js";
import { card, h, later, table } from "./dom.js";

export function referencePage() {
  return later(async () => {
    const { paths, components } = await (await request("GET", "openapi.json")).json();
    const fieldsOf = ({ parameters = [], requestBody }) => {
      const body = requestBody?.content["application/json"].schema.$ref.split("/").at(-1);
      return (body ? Object.keys(components.schemas[body].properties) : parameters.map(({ name }) => name)).join(", ");
    };
    const rows = Object.entries(paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, operation]) => [
        h("code", null, `${method.toUpperCase()} ${path}`), fieldsOf(operation), operation.description,
      ]));
    return card("HTTP API",
      h("p", null, h("a", { href: "openapi.json" }, "openapi.json"), " describes every field and answer."),
      table(["Request", "Fields", "Does"], rows));
  });
}
