// Talks to the server. The token is no cookie, so no other site's request can carry it.

export const rememberToken = (token) => sessionStorage.setItem("token", token);
export const hasToken = () => sessionStorage.getItem("token") !== null;

async function request(path, parameters = {}, options = {}) {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, v]) => v != null));
  const headers = { "Content-Type": "application/json" };
  if (hasToken()) headers.Authorization = `Bearer ${sessionStorage.getItem("token")}`;
  const response = await fetch(`api/${path}?${query}`, { headers, ...options }).catch(() => {
    throw new Error("The server does not answer.");
  });
  if (response.ok) return response;
  const { detail, nearest, step } = await response.json().catch(() => ({}));
  const message = detail ?? `The server failed (${response.status}). Its log says why.`;
  throw Object.assign(new Error(message), { status: response.status, nearest, step });
}

export const get = async (path, parameters) => (await request(path, parameters)).json();
export const post = (path, body, parameters) => request(path, parameters, { method: "POST", body: JSON.stringify(body) });

export async function download(path) {
  const response = await request(path);
  const link = document.createElement("a");
  link.download = response.headers.get("Content-Disposition").split('"')[1];
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
