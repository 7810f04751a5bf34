// Drives the server at the given address with Xen Orchestra's own client, and prints what it saw.
const Xo = require("xo-lib").default;

async function main(url) {
  const xo = new Xo({ url });
  const notified = new Set();
  xo.on("notification", ({ method, params }) => notified.add(`${method} ${params.type}`));
  const refusal = (call) =>
    call.then(
      () => "granted",
      ({ code, message }) => `${code} ${message}`,
    );
  const find = async (filter) => Object.values(await xo.call("xo.getAllObjects", { filter }));

  await xo.open();
  const anonymous = await refusal(find({}));
  const wrongPassword = await refusal(xo.signIn({ email: "admin@admin.net", password: "wrong" }));
  await xo.signIn({ email: "admin@admin.net", password: "admin" });
  await xo.signIn({ token: await xo.call("token.create") });

  const [template] = await find({ type: "VM-template", name_label: "Ubuntu 22.04" });
  const id = await xo.call("vm.create", { template: template.id, name_label: "wide", CPUs: 64, tags: ["a", "b"] });
  const start = await refusal(xo.call("vm.start", { id }));
  const states = (await find({ tags: ["b"] })).map((vm) => vm.power_state);
  await xo.call("vm.delete", { id });
  const left = (await find({ type: "VM" })).length;

  console.log(
    JSON.stringify({ user: xo.user.email, anonymous, wrongPassword, start, states, left, notified: [...notified] }),
  );
  await xo.close();
}

main(process.argv[2]).catch((error) => {
  console.log(error);
  process.exit(1);
});
