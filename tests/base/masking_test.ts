import assert from "node:assert/strict";
import { lintSource } from "@secretlint/core";
import { creator } from "@secretlint/secretlint-rule-preset-recommend";
import { maskCredentials } from "../../lib/base/text/credentials.ts";
import { fixture, range } from "../support/sandbox.ts";
import { body, KEY_MARKER, SECRETS } from "../support/secrets.ts";

const AWS = body(18) + "/" + body(21);

/** `§` marks where the secret goes, and is all that may change. */
function assertMasks(template, secret, name) {
  const masked = template.replace("§", `[masked ${name}]`);
  assert.equal(maskCredentials(template.replace("§", () => secret)).text, masked);
  assert.deepEqual(maskCredentials(masked), { text: masked, found: [] });
}

Deno.test("a token is masked wherever it stands", () => {
  for (const secret of Object.values(SECRETS)) {
    const [name] = maskCredentials(secret).found;
    for (const lead of ['KEY="', "line\\n", "\x1b[32m", "\\u001b[1;32m", "token%3D", "密钥是"]) {
      assertMasks(`${lead}§", and so on.`, secret, name);
    }
  }
});

Deno.test("an AWS secret is known by its label, its variable or its key id", () => {
  const labels = [
    ...["access", "ACCESS", "aCcEsS"].map((word) => `secret_${word}_key=`),
    "AWS Secret Access Key [None]: ",
    "export S3_SECRET=",
    "BACKUP=",
    '"secretKey": "',
    "[masked AWS key],",
  ];
  for (const label of labels) assertMasks(`${label}§`, AWS, "AWS secret");
});

Deno.test("a registry's token is known by its setting", () => {
  assertMasks("//example.com/:_authToken=§\n", body(30), "npm token");
});

Deno.test("a password in an address is masked, and nothing around it", () => {
  const cases = {
    "postgres://app:§@db/x?mail=a@b.c": "s3cr@t!",
    "redis://:§@10.0.0.1": "pa#ss",
    "postgres://u:§@db": "ab/cd",
    "连接mysql://u:§@db然后找a@b.c": "12345",
    "jdbc:mysql://db/x?user=u&password=§&ssl=true": "p@ss/1",
    "See https://a.example/login?pwd=§.": "hunter2",
  };
  for (const [template, secret] of Object.entries(cases)) assertMasks(template, secret, "password");
});

Deno.test("a key that is cut off is masked to its last line, whatever leads each line", () => {
  const lines = [KEY_MARKER, body(64), body(64), body(64), "Zk9x=="];
  const leads = [
    (n) => `${n}:`,
    (n) => `deploy/keys/production/server.pem-${n + 7}-`,
    () => " ".repeat(40),
    (n) => `    ${n}\t`,
  ];
  for (const lead of leads) {
    const key = lines.map((line, index) => lead(index + 1) + line).join("\n");
    const after =
      "\nIt came from src/configuration/secrets/loader at a41f9c2d7be03d1c90d4e7a41f9c2d7be03d1c90";
    assert.equal(maskCredentials(key + after).text, `${lead(1)}[masked private key]${after}`);
  }
});

Deno.test("what only looks like a credential is left as it is", () => {
  const harmless = [
    "COMMIT=a41f9c2d7be03d1c90d4e7a41f9c2d7be03d1c90",
    "880b76fa-9c1e-4f2a-bdf8-18b5fc532a53",
    "postgres://app:${DB_PASSWORD}@db?password=${DB_PASSWORD}",
    "https://me:<token>@example.com",
    "https://me:$TOKEN@example.com http://localhost:3000/@me git@example.com:a/b",
    "http://localhost:8080,admin@example.com ssh://git@example.com:org/repo@v1",
    "访问http://localhost:8080然后用admin@example.com登录",
    `docker://nginx:1.25@sha256:${"ab12".repeat(16)} file://C:/Users/me@corp/a.txt`,
    "sk-learn-is-a-library-with-a-very-long-name and task-0123456789abcdef0123456789abcdef",
    "sk-proj-migrate-users-to-Postgres-16 sk-ant-colony-optimisation-v2-rewrite xoxb-1-fix-the-login",
    "KEY_FILE=src/components/Button2/ButtonGroup/Index",
    `It starts with ${KEY_MARKER} as usual, in configuration/secrets/loader.`,
  ];
  for (const text of harmless) assert.deepEqual(maskCredentials(text), { text, found: [] });
});

Deno.test("what secretlint's recommended rules find, they no longer find once it is masked", async () => {
  const findings = async (content) =>
    (await lintSource({
      source: { content, filePath: ".npmrc", contentType: "text" },
      options: { config: { rules: [{ id: "preset", rule: creator }] } },
    })).messages.length;
  const letters = body(128).replace(/\d/g, "q");
  const hex = (length) => "a1B2c3D4".repeat(4).slice(0, length);
  const samples = [
    ...Object.entries({
      "ghp_": body(36),
      "github_pat_": body(82),
      "glpat-": body(20),
      "xoxb-": `1234567890-${body(24)}`,
      "sk-": `${body(20)}T3BlbkFJ${body(20)}`,
      "sk-ant-api03-": `${body(93)}AA`,
      "gsk_": body(52),
      "hf_": letters.slice(0, 34),
      "npm_": body(36),
      "dckr_pat_": body(27),
      "lin_api_": body(40),
      "ntn_": `12345678901${body(35)}`,
      "SG.": `${body(22)}.${body(43)}`,
      "shpat_": hex(32),
      "glc_": body(40),
      "glsa_": `${body(32)}_${hex(8)}`,
      "hvs.": body(95),
      "vcp_": body(24),
      "dapi": hex(32),
      "figd_": body(40),
      "AWS_SECRET_ACCESS_KEY=": AWS,
      "https://hooks.slack.com/services/": `T${body(8)}/B${body(8)}/${body(24)}`,
    }).map(([prefix, rest]) => prefix + rest),
    ...["https", "ftp", "postgres", "mysql", "mongodb+srv"].map((scheme) =>
      `${scheme}://admin:${body(12)}@db.internal.net/x`
    ),
    [
      KEY_MARKER,
      `MIIE${body(60)}`,
      ...range(3).map(() => body(64)),
      KEY_MARKER.replace("BEGIN", "END"),
    ].join("\n"),
  ];
  for (const sample of samples) {
    assert.ok(await findings(sample) > 0, `not a secret to secretlint: ${sample}`);
    assert.equal(await findings(maskCredentials(sample).text), 0, sample);
  }
});

Deno.test("a value is masked by its label or its flag, and the rest of the line stays", () => {
  const forms = [
    "DB_PASSWORD=§ npm start",
    "PGPASSWORD=§ psql",
    "export MYSQL_PWD='§'",
    "REDIS_PASS=§",
    'curl -H "Authorization: Bearer §" x',
    "Authorization: Basic §",
    "authorization: token §",
    "X-Api-Key: §",
    "mysql -u root -p§ shop",
    "mysqldump -p'§' shop",
    "curl -s -u admin:§ https://x.test",
    "curl --user 'me:§' x",
    "redis-cli -h db -a § ping",
    "sshpass -p § ssh x",
    "docker login -u me -p §",
    "deploy --token § now",
    '{"password": "§", "user": "me"}',
    '{\\"password\\":\\"§\\"}',
    "password: §",
    "db_password = '§'",
    "https://x.test/?api_key=§&page=2",
    "https://x.test/?a=1&access_token=§",
    "client_secret: §",
    "GITHUB_TOKEN=§",
    "Server=db;Pwd=§;Port=1",
  ];
  for (const form of forms) {
    for (const secret of ["q7Zr2LmX9vTb4KdW", "plum-Walrus-58-kettle"]) {
      const { text } = maskCredentials(form.replace("§", secret));
      assert.equal(text.replace(/\[masked \w+\]/, "§"), form);
      assert.equal(maskCredentials(text).text, text);
    }
  }
  assert.equal(maskCredentials("DB_PASSWORD=swordfish").text, "DB_PASSWORD=[masked password]");
  assert.equal(
    maskCredentials('"password": "correct horse"').text,
    '"password": "[masked password]"',
  );
});

Deno.test("a JWT, a Google or OpenRouter key, and a token before a host are known by their shape", () => {
  const body = "q7Zr2LmX9vTb4KdW8sHn3YcF6gPa1Ue5Jo0";
  for (
    const [text, masked] of [
      [`eyJ${body}.eyJ${body}.${body}`, "[masked JWT]"],
      [`AIza${body}`, "[masked Google key]"],
      [`sk-or-v1-${"3f9a".repeat(16)}`, "[masked OpenRouter key]"],
      [`git clone https://${body}@git.test/a`, "git clone https://[masked token]@git.test/a"],
    ]
  ) assert.equal(maskCredentials(text).text, masked);
});

Deno.test("a label before something that is no secret masks nothing", () => {
  for (
    const text of [
      "/terminal?pwd=/home/me",
      "?pass=2",
      "?reset_password=true",
      "npm://lodash:4.17.21@latest",
      `CONTRACT=${"5aAeb6053F3E94C9b9A0".repeat(2)}`,
      `TOKEN=0x${"5aAeb6053F3E94C9b9A0".repeat(2)}`,
      "PASSWORD=$DB_PASS",
      'PASSWORD="${DB_PASS}"',
      "password: string",
      "max_tokens=4096",
      "--- PASS: TestPool2",
      "password = request.form.password",
      "const token = await getToken2(user)",
      "connect(password=password)",
      "Authorization: Bearer $TOKEN",
      "Use a Bearer token",
      "mysql -u root -p shop",
      "mkdir -p build2",
      "ssh://git@git.test/a",
      "PASSWORD_FILE=/run/secrets/db",
      "the password: it was never set",
      "api_key: YOUR_API_KEY",
      "docker run -p 8080:80 mysql",
    ]
  ) assert.equal(maskCredentials(text).text, text);
});

Deno.test("a secret is masked near its label, in prose, markup and any language", () => {
  const { secret, mask, keep } = JSON.parse(Deno.readTextFileSync(fixture("samples/secrets.json")));
  const more = [
    "The password for the staging DB is §.",
    "I reset the admin password to `§`.",
    "密码是§，请保存",
    "Password:\n```\n§\n```",
    "- name: DB_PASSWORD\n  value: §",
    'setenv("API_KEY", "§")',
    "login: bob / pw: §",
    'let api_key: &str = "§";',
    'conn.setPassword("§");',
    "Das Passwort für den Server lautet §.",
    "Use § as the password for the demo.",
    "Set-Cookie: a=b; sid=§; Path=/",
  ].map((line) => line.replace("§", "Xk9mQ2vLp7Rz"));
  for (const line of [...mask, ...more]) {
    const { text } = maskCredentials(line);
    assert.deepEqual(secret.filter((part) => text.includes(part)), [], line);
    assert.equal(maskCredentials(text).text, text);
  }
  const ordinary = [
    "password hashing uses PBKDF2-HMAC-SHA256",
    "cache key: 9f8e7d6c5b4a39281706f5e4d3c2b1a0",
    "token usage for a1b2c3d4e5f6",
    "password reset is broken on iOS17",
    "the password is utf8mb4 encoded",
    "SECRET_NAME=prod-db-v2",
    "Password for 'https://test@localhost:8080':",
    '"AUTHORIZED_KEY_B64="+pubKeyB64',
  ];
  for (const line of [...keep, ...ordinary]) assert.equal(maskCredentials(line).text, line);
});
