"""Remakes the shipped encoder. Run it again after an interruption, and it resumes."""

from recipes.command import arguments
from recipes.encoder.export import calibrate, export
from recipes.encoder.ngrams import blend
from recipes.encoder.stages import STAGES, Run


def main() -> None:
    given = arguments("encoder", __doc__, list(STAGES))
    run = Run(given.data, given.work, given.device)
    network = run.until(given.until).cpu()
    tokenizer = run.tokens.tokenizer
    blend(network, "gravity", run.firsthand(), tokenizer, run.heads)
    # The written examples are tricks, whose emotions are unlike those of real news.
    real = [row for row in run.labelled + run.relabelled if not row.held_out]
    blend(network, "reader_emotion", real, tokenizer, run.heads)
    calibrate(network, [row for row in run.labelled if row.held_out], tokenizer, run.heads)
    export(
        network,
        run.labelled + run.written + run.unsupported,
        tokenizer,
        run.heads,
        given.output,
    )


if __name__ == "__main__":
    main()
