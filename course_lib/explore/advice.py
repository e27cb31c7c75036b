"""From the measures to a recommendation in plain words."""

from typing import NamedTuple

from course_lib.explore.folds import Folds
from course_lib.explore.measuring import MethodResult
from course_lib.explore.reducers import METHODS
from course_lib.language import tr

# The best of about twenty scores is partly luck, so an advantage counts only if it is at least this
# many standard errors.
MIN_STANDARD_ERRORS = 3
MIN_DIFFERENCE = 0.01  # a smaller gain in any measure does not justify a more complex method
# At this trustworthiness and continuity, few neighbours are wrong.
THRESHOLD = 0.95
FEW_ROWS = 100


class Advice(NamedTuple):
    choice: MethodResult
    sentences: list[str]


def advise(candidates: list[MethodResult], baseline: MethodResult, folds: Folds) -> Advice:
    """Among the good enough candidates, choose the fewest dimensions, then the simplest method."""
    candidates = sorted(candidates, key=lambda result: result.k)
    if folds.has_target:
        choice, sentence = advise_for_prediction(candidates, baseline, folds)
    else:
        choice, sentence = advise_without_label(candidates, baseline)
    sentences = [sentence, *advise_for_plotting(candidates)]
    if folds.n < FEW_ROWS:
        sentences.append(
            tr(
                f"With only {folds.n} rows, every figure here is rough, and only large "
                "differences can be told from luck.",
                f"数据只有 {folds.n} 行，这里的每个数字都很粗略，只有很大的差别才能排除偶然。",
            )
        )
    return Advice(choice, sentences)


def method_label(result: MethodResult) -> str:
    return tr(f"{result.name} with k = {result.k}", f"{result.name}（k = {result.k}）")


def score_of(result: MethodResult) -> float:
    return result.mean("score")


def is_significantly_better(result: MethodResult, other: MethodResult, folds: Folds) -> bool:
    pair = result.predictions, other.predictions
    lead, error = folds.paired_gain(*pair)
    margin = max(MIN_STANDARD_ERRORS * error, MIN_DIFFERENCE)
    return lead > margin and folds.leads_on_every_fold(*pair)


def advise_for_prediction(
    candidates: list[MethodResult], baseline: MethodResult, folds: Folds
) -> tuple[MethodResult, str]:
    def is_near(result: MethodResult, other: MethodResult) -> bool:
        lead, error = folds.paired_gain(other.predictions, result.predictions)
        return lead <= max(error, MIN_DIFFERENCE)

    best = max([baseline, *candidates], key=score_of)
    lead, error = folds.paired_gain(best.predictions, folds.baseline_prediction())
    if lead <= max(MIN_STANDARD_ERRORS * error, MIN_DIFFERENCE):
        return baseline, guessing_message(best, error, folds)
    choice = next(
        (one for one in candidates if is_near(one, best) and is_near(one, baseline)), None
    )
    if choice is None:
        return baseline, keep_all_message(max(candidates, key=score_of), baseline, folds)
    return choice, reduction_message(choice, best, baseline, folds)


def guessing_message(best: MethodResult, error: float, folds: Folds) -> str:
    score, top = folds.score_name, score_of(best)
    guess = folds.score(folds.baseline_prediction()).mean
    return tr(
        "These rows do not show that any method is clearly better than guessing. "
        f"The best method's {score} is {top:.3f}, and a guess gets {guess:z.3f}. A real lead "
        f"would reach {MIN_STANDARD_ERRORS} standard errors, and one is {error:.3f} here. "
        "Do not choose a method by these scores.",
        f"这些数据还不足以说明哪种方法明显胜过瞎猜：各方法中最高的{score}是 {top:.3f}，"
        f"瞎猜是 {guess:z.3f}。领先要达到 {MIN_STANDARD_ERRORS} 个标准误才算数，"
        f"而这里一个标准误是 {error:.3f}。请不要根据这些分数挑选方法。",
    )


def keep_all_message(best: MethodResult, baseline: MethodResult, folds: Folds) -> str:
    score, full, reduced, d = folds.score_name, score_of(baseline), score_of(best), baseline.k
    opening = tr(
        f"For prediction, keep all {d:,} features: their {score} is {full:.3f}. "
        f"The best reduction, {method_label(best)}, gets {reduced:.3f}.",
        f"用于预测时，请保留全部 {d:,} 个特征，其{score}为 {full:.3f}。"
        f"降维方法中最好的是 {method_label(best)}，为 {reduced:.3f}。",
    )
    if is_significantly_better(baseline, best, folds):
        return opening
    return opening + tr(" That loss may be luck.", "这个差距也可能只是偶然。")


def reduction_message(
    choice: MethodResult, best: MethodResult, baseline: MethodResult, folds: Folds
) -> str:
    score, full, reduced, d = folds.score_name, score_of(baseline), score_of(choice), baseline.k
    text = tr(
        f"For prediction, use {method_label(choice)}. "
        f"Its {score} is {reduced:.3f}, against {full:.3f} with all {d:,} features.",
        f"用于预测时，建议用 {method_label(choice)}：{score}为 {reduced:.3f}，"
        f"而全部 {d:,} 个特征是 {full:.3f}。",
    )
    if is_significantly_better(choice, baseline, folds):
        text += tr(" That gain is too large to be luck.", "这个提升很难用偶然来解释。")
    else:
        text += tr(
            " These rows do not prove a real difference; the sure gain is fewer dimensions.",
            "这些数据还不能证明两者真有差别，确定的好处是维数更少。",
        )
    if best is not baseline and score_of(best) > reduced:
        text += tr(
            f" The top score, {score_of(best):.3f} by {method_label(best)}, is "
            "too small a lead to pay for more dimensions or a less simple method.",
            f"{method_label(best)}是 {score_of(best):.3f}，领先太少，"
            "不值得为此增加维数或换用更复杂的方法。",
        )
    return text


def faithfulness(result: MethodResult) -> float:
    return result.faithfulness.mean


def advise_without_label(
    candidates: list[MethodResult], baseline: MethodResult
) -> tuple[MethodResult, str]:
    choice = next((one for one in candidates if faithfulness(one) >= THRESHOLD), None)
    if choice is None:
        top, k = max(map(faithfulness, candidates)), candidates[-1].k
        return baseline, tr(
            f"Keep all {baseline.k:,} features: up to k = {k}, no method reaches {THRESHOLD} "
            f"in both trustworthiness and continuity (at best {top:.3f}).",
            f"建议保留全部 {baseline.k:,} 个特征：一直试到 k = {k}，"
            f"也没有哪种方法的可信度和连续性都达到 {THRESHOLD}（最高 {top:.3f}）。",
        )
    share = f"{choice.mean('variance'):.0%}"
    return choice, tr(
        f"For a smaller table, use {method_label(choice)}. It is the smallest reduction here whose "
        f"trustworthiness and continuity both reach {THRESHOLD}, and it keeps {share} of the "
        "variance.",
        f"想让表变小，建议用 {method_label(choice)}。在可信度和连续性都达到 {THRESHOLD} 的降维里，"
        f"它的维数最少，并保留了 {share} 的方差。",
    )


def advise_for_plotting(candidates: list[MethodResult]) -> list[str]:
    """Recommend a method for a 2-D plot.

    Only unsupervised methods count, because a supervised method is fitted to show the classes.
    """
    plottable = [one for one in candidates if one.k <= 2 and not METHODS[one.key].needs_classes]
    if not plottable:
        return []
    best = max(plottable, key=faithfulness)
    good_enough = faithfulness(best) - max(MIN_DIFFERENCE, best.measures["trustworthiness"].std)
    choice = next(one for one in plottable if faithfulness(one) >= good_enough)
    trust, continuity = choice.mean("trustworthiness"), choice.mean("continuity")
    sentence = tr(
        f"For a picture, use {choice.name}: "
        f"trustworthiness {trust:.2f}, continuity {continuity:.2f}.",
        f"用于画图时，建议用 {choice.name}：可信度 {trust:.2f}，连续性 {continuity:.2f}。",
    )
    if round(faithfulness(choice), 2) < round(faithfulness(best), 2):
        sentence += tr(
            f" It is simpler than {best.name}, and about as faithful.",
            f"它比 {best.name} 简单，忠实程度相差无几。",
        )
    if faithfulness(choice) < 0.9:
        sentence += tr(
            " Even so, many neighbours in it are false or missing.",
            "即便如此，图中仍有不少虚假或丢失的近邻。",
        )
    return [sentence]
