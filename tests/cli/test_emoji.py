import subprocess
import sys

LAKERS = "Lakers trade for All-Star guard"


def test_arguments(run):
    assert run("emoji", LAKERS, "") == (0, f"{LAKERS} 🏀\n\n", "")


def test_standard_input_keeps_its_lines(run):
    result = run("emoji", stdin=f'{LAKERS}\r\n\r\n{{"1": 2}}'.encode())
    assert result == (0, f'{LAKERS} 🏀\n\n{{"1": 2}}\n', "")


def test_flags_and_a_config_file(run, tmp_path):
    (tmp_path / "house.toml").write_text('position = "before"\ncount = 3')
    result = run("emoji", LAKERS, "--config", "house.toml", "--count", 1, "--rule", "lakers=💜")
    assert result.out == f"💜 {LAKERS}\n"


def test_explain(run):
    assert run("emoji", "--explain", LAKERS).out.splitlines()[1].startswith("  🏀 (model): lakers")


def test_a_bad_option_does_nothing(run):
    assert run("emoji", LAKERS, "--count", 9) == (
        2,
        "",
        "feedtint: count is 9; it must be 1 to 5\n",
    )


def test_a_live_pipe_is_answered_line_by_line_and_may_close():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-m", "feedtint", "emoji"], bufsize=0, **pipes) as child:
        child.stdin.write(f"{LAKERS}\n".encode())
        assert child.stdout.readline().decode() == f"{LAKERS} 🏀\n"
        child.stdout.close()
        child.stdin.write(b"Another line\n")
        child.stdin.close()
        assert (child.wait(60), child.stderr.read()) == (0, b"")
