// `agon schema`, as an editor uses it: with a validator and a TOML reader that are not agon's.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import Ajv from "ajv";
import { parse } from "smol-toml";

import { Scratch, builtin, patient, repository } from "./support.js";

/** Compiling fails unless the schema is a valid one. */
const validator = (scratch) =>
  new Ajv({ allowUnionTypes: true }).compile(JSON.parse(scratch.agon("schema")));

test("the schema accepts every example, and what agon init writes", (t) => {
  const scratch = new Scratch(t);
  scratch.agon("init");
  const [validate, folder] = [validator(scratch), path.join(repository, "tournaments")];
  const examples = fs.readdirSync(folder).filter((name) => name.endsWith(".toml"));
  assert.ok(examples.length >= 5);
  for (const file of [
    ...examples.map((name) => path.join(folder, name)),
    path.join(scratch.folder, "tournament.toml"),
  ]) {
    validate(parse(fs.readFileSync(file, "utf8")));
    assert.equal(validate.errors, null, file);
  }
});

test("the schema rejects a wrong key, word or type", (t) => {
  const validate = validator(new Scratch(t));
  for (const [event, place, keyword] of [
    [`pears = 2\n${patient("amazons")}${builtin("a")}`, "", "additionalProperties"],
    [`${patient("amazons")}${builtin("a")}comand = "x"`, "/engine/0", "additionalProperties"],
    [patient("chess") + builtin("a"), "/game", "enum"],
    [`pairs = "two"\n${patient("amazons")}${builtin("a")}`, "/pairs", "type"],
  ]) {
    validate(parse(event));
    assert.deepEqual(
      validate.errors?.map((error) => [error.instancePath, error.keyword]),
      [[place, keyword]],
    );
  }
});
