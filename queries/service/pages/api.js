// Calls to the service.

import { queryString } from "./dom.js";

let asking = null;

export async function request(method, path, body, signal) {
  const token = sessionStorage.getItem("token");
  const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
  const response = await fetch(path, { method, headers, signal, body: body && JSON.stringify(body) }).catch(() => {
    throw new Error(signal?.aborted ? "Stopped." : "The service cannot be reached.");
  });
  if (response.status === 401 && (await (asking ??= askForToken()))) return request(method, path, body, signal);
  if (!response.ok) {
    const refusal = await response.json().catch(() => ({}));
    throw new Error(refusal.error ?? `The service answered with status ${response.status}.`);
  }
  return response;
}

export const get = async (path, parameters = {}) => (await request("GET", `api/${path}${queryString(parameters)}`)).json();

export const post = async (path, body, signal) => (await request("POST", `api/${path}`, body, signal)).json();

async function askForToken() {
  const dialog = document.querySelector("dialog");
  const input = dialog.querySelector("input");
  input.value = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  asking = null;
  const isGiven = input.checkValidity();
  if (isGiven) sessionStorage.setItem("token", input.value);
  return isGiven;
}
