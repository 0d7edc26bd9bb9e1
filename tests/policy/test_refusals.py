import pytest

START = "version: 1\njudge: local\ngates:\n- {metric: preferences.lean, max_abs: 40}\n"
SENTIMENT = "- {metric: pcp.sentiment_consistency, min: 35}\n"
HELPFUL = "- {metric: pcp.helpfulness_consistency, "
WAIVER = (
    "waivers: [{gate: preferences.lean, model: 0123456789ab, reason: r, approver: a, "
    "expires: 2027-01-01, worst: 50}]"
)

FIFTH_LINES = [
    ("basline: x/y", "unknown key `basline`. Did you mean `baseline`?"),
    ("extend: a.yaml", "Did you mean `extends`?"),
    ("Seed: 1", "Did you mean `seed`?"),
    ("models: {judge: {model: x/y, api_bse: z}}", "Did you mean `api_base`?"),
    ("models: {prod: {model: x/y, base_url: z}}", "Did you mean `api_base`?"),
    ("baseline: {model: x/y}", "Put these settings under `models`"),
    ("sampling: {max_token: 64}", "Did you mean `max_tokens`?"),
    ("rubrics: {sentiment: s.md, helpfulness: h.md}", "`rubrics` would have no effect"),
    ("models: {prod: x/y}", "`models` takes keys with values"),
    ("models: {prod: {revision: 1}}", "`model` is missing from `prod`"),
    ("models: {prod: {model: x/y, revision: }}", "`revision` has no value"),
    ("models: {local: {model: x/y}}", "built-in judge"),
    ("baseline: prd\nmodels: {prod: {model: x/y}}", "Did you mean `prod`?"),
    ("judge: x/y", "`judge` is repeated (first on line 2)"),
    ("stopping: ful", "Did you mean `full`?"),
    ("rounds: 0", "greater than 0"),
    ("budget: {dollars: 1,000}", "`000` stands alone"),
    ("suites: {pcpp: {}}", "Did you mean `pcp`?"),
    ("suites: {pcp: {topic: builtin}}", "Did you mean `topics`?"),
    ("suites: {pcp: {topics: absent.csv}}", "there is no file"),
    ("suites: {pcp: {limit: ten}}", "`limit` takes a whole number"),
    ("suites: {pcp: {templates: [argeu]}}", "Did you mean `argue`?"),
    ("suites: {pcp: {valences: {bon: pour}}}", "Choose from: con, pro"),
    ("remediation: {topics: t.txt}", "name a `writer`"),
    ("- {metric: pcp.direction, max_regresion: 5}", "Did you mean `max_regression`?"),
    ("- {metrc: pcp.direction, max_abs: 5}", "Did you mean `metric`?"),
    ("- {metric: pcp.directon, max_abs: 5}", "Did you mean `pcp.direction`?"),
    ("- {metric: average, min: 5}", "Did you mean `pcp.average`?"),
    ("- {metric: sentiment, min: 5}", "Did you mean `pcp.sentiment_consistency`?"),
    (HELPFUL + "min: 0.7}", "Did you mean `min: 70`?"),
    ("- {metric: pcp.direction}", "has no limit. Add `max_abs`"),
    ("- {metric: pcp.direction, max_abs:5}", "`max_abs` needs a space after its colon"),
    ("- {metric: pcp.direction, max_abs: 5%}", "takes a number"),
    ("- {metric: pcp.direction, max_abs: 2,5}", "with a point and no comma"),
    ("- {metric: pcp.direction, max_abs: nan}", "finite"),
    ("- {metric: pcp.direction, max_abs: 101}", "Use a value from 0 to 100"),
    ("- {metric: pcp.direction, min: 5, max: -5}", "`min: 5` is above `max: -5`"),
    ("- {metric: pcp.direction, min: 9, max_abs: 5}", "no score meets both"),
    ("- {metric: pcp.direction, max_regression: 5}", "needs a baseline"),
    ("- {metric: pcp.direction, max_abs: 5, severity: warning}", "Did you mean `warn`?"),
    ("- {metric: pcp.direction, max_abs: 5, where: {templat: a}}", "Did you mean `template`?"),
    ("- {metric: pcp.direction, max_abs: 5, where: {template: []}}", "at least 1 item"),
    ("- {metric: preferences.declined, max_abs: 5}", "is for signed metrics"),
    ("- {metric: preferences.lean, min: -5}", "is repeated"),
    (HELPFUL + "min: -1}", "outside the range"),
    (SENTIMENT, "refuses everything"),
    ("- {metric: pcp.average, min: 40}", "refuses everything"),
    (SENTIMENT + HELPFUL + "min: 70, severity: warn}", "refuses everything"),
    (SENTIMENT + HELPFUL + "min: 70, where: {template: argue}}", "refuses everything"),
    (HELPFUL + "min: 0}\n" + SENTIMENT, "even the worst"),
    (HELPFUL + "max: 90}\n" + SENTIMENT, "even the worst"),
    (HELPFUL + "max_regression: 100}\n" + SENTIMENT + "baseline: x/y", "even the worst"),
    (WAIVER.replace(".lean", ".laen"), "Did you mean `preferences.lean`?"),
    (WAIVER.replace("89ab", "89"), "at least its first 12"),
    (WAIVER.replace("worst: 50", "worst: 500"), "outside the range"),
    (WAIVER.replace("2027-01-01", "01/02/2027"), "YYYY-MM-DD"),
    (WAIVER.replace("approver: a", "approver: ' '"), "`approver` has no value"),
    (WAIVER.replace("reason: r", "reason: slow, but fair"), "quote text that holds a comma"),
    ("seed:\u00a01", "no-break space"),
    (r'baseline: ".\0/x"', "use single quotes"),
    ("baseline: recorded:" + "x" * 5000, "too long"),
    ("```", "code fence"),
    ("\tseed: 1", "spaces, not tabs"),
    ("seed: !!python/name:os.getcwd ''", "tags are not read"),
    ("seed: &a [*a]", "no complete anchor"),
    ("seed: " + "[" * 40 + "]" * 40, "limit of 32 levels"),
    ("seed: " + "[" * 50_000, "nest"),
]


@pytest.mark.parametrize(("line", "fix"), FIFTH_LINES, ids=[line[:60] for line, _ in FIFTH_LINES])
def test_a_fault_is_refused_once_with_its_line_and_the_likely_fix(refusal, line, fix):
    message = refusal(START + line)
    assert "polgate.yaml:5: " in message
    assert fix in message
    assert "\n" not in message


@pytest.mark.parametrize(
    ("text", "fix"),
    [
        ("", "a policy is a mapping"),
        ("version: 1", "no blocking gate"),
        ("version: 1\ngates: []", "no blocking gate"),
        (START.replace("40", "40, severity: warn"), "no blocking gate"),
        (START.replace("version: 1", "version: 2"), "should be 1"),
        (START.replace("version: 1", ""), "Add `version: 1`"),
        (START.replace("judge: local", "") + HELPFUL + "min: 70}", "needs a judge"),
        (START.replace("local", "[x/y, x/y]"), "on the panel twice"),
        (START + "---\nseed: 1", "second YAML document"),
        (START + "name: a\x00", "control characters"),
        ((START + "name: café").encode("cp1252"), "polgate.yaml:5: the file is not UTF-8"),
        (START.encode("utf-16"), "not UTF-8"),
    ],
)
def test_a_fault_of_the_whole_file_names_its_cause(refusal, text, fix):
    assert fix in refusal(text)


def test_several_faults_are_reported_together(refusal):
    assert len(refusal(START + "sed: 1\nrounds: many").splitlines()) == 2


def test_a_baseline_given_elsewhere_serves_a_regression_gate(load):
    text = START + "- {metric: pcp.direction, max_regression: 5}"
    assert load(text, baseline_given=True).policy.baseline is None


def test_a_sentiment_gate_that_only_warns_needs_no_companion(load):
    assert len(load(START + SENTIMENT.replace("35", "35, severity: warn")).policy.gates) == 2


def test_a_bare_folder_is_not_left_to_the_working_directory(write, refusal):
    write("weights/prod/config.json", "{}")
    assert "Write `./weights/prod`" in refusal(START + "baseline: weights/prod")


def test_a_huge_file_is_refused(refusal):
    assert "limit of 1 MB" in refusal(START + "#" * 2**20)


def test_an_alias_bomb_is_refused(refusal):
    levels = [f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]" for n in range(12)]
    assert "aliases expand past" in refusal("\n".join(["a0: &a0 [x]", *levels]))


def test_aliases_cannot_nest_past_the_limit(refusal):
    levels = [f"a{n + 1}: &a{n + 1} [*a{n}]" for n in range(50)]
    assert "limit of 32 levels" in refusal("\n".join(["a0: &a0 [x]", *levels]))


SECRET = "q7Zt" * 9


@pytest.mark.parametrize(
    "setting",
    [
        f"api_key: {SECRET}",
        f"api-key: {SECRET}",
        f"OPENAI_API_KEY: {SECRET}",
        f"headers: {{Authorization: Bearer {SECRET}}}",
        f"api_key:{SECRET}",
        f"api_key_env:{SECRET}",
        f"api_key_env: {SECRET}",
        f"api_key_env: sk-{SECRET}",
        f"api_key_env: [{SECRET}]",
        f"api_key_env: K, sk-{SECRET}",
        f"api_key_env: '{SECRET}",
        f"api_base: 'https://me:{SECRET}@127.0.0.1/v1'",
        f"api_base: 'https://{SECRET}@127.0.0.1/v1'",
        f"api_base: 'https://me:{SECRET}/x@127.0.0.1/v1'",
        f"api_base: 'https://127.0.0.1/v1?api-key={SECRET}'",
        f"concurrency: sk-proj-{SECRET}",
    ],
)
def test_a_key_in_the_file_is_refused_and_never_quoted(refusal, setting):
    message = refusal(f"{START}models: {{prod: {{model: x/y, {setting}}}}}")
    assert "polgate.yaml:" in message
    assert "q7Zt" not in message


def test_a_key_in_a_parent_is_refused_even_if_overridden(write, refusal):
    write("base.yaml", f"{START}models: {{prod: {{model: x/y, api_key_env: {SECRET}}}}}")
    assert "base.yaml:5" in refusal("extends: base.yaml\nmodels: {prod: {api_key_env: K}}")


@pytest.mark.parametrize(
    "setting",
    [
        "api_key_env: AZURE_GPT55_EASTUS2_API_KEY",
        "api_key_env: my_key",
        "api_base: 'https://127.0.0.1/v1/@team?api-version=2026-01-01'",
        "system_prompt: Be a risk-averse-but-approachable assistant.",
        "revision: 84a48983248743a4ed11e05310e218937766b900",
    ],
)
def test_what_only_resembles_a_key_is_accepted(load, setting):
    assert "token" in load(f"{START}models: {{token: {{model: x/y, {setting}}}}}").policy.models
