"""What each command does with its parsed arguments. Each returns its exit status.

A command imports what it needs when it runs, so that it never waits for another's libraries.
"""

from argparse import Namespace

from course_lib.discovery import all_chapters
from course_lib.errors import CourseError
from course_lib.language import LANGUAGES, current_language, tr


def require_valid_own_chapters() -> None:
    """Check an instructor's chapters. The course's own were checked when they were built."""
    if own := [chapter for chapter in all_chapters().values() if not chapter.is_bundled]:
        from dimcourse.build.validate import require_valid

        require_valid(own)


def start(options: Namespace) -> int:
    from dimcourse.workspace.delivery import deliver_course
    from dimcourse.workspace.lab import open_lab

    folder = options.folder.expanduser().resolve()
    deliveries = deliver_course(folder, current_language())
    print(tr(f"Your notebooks are in {folder}", f"你的笔记本保存在 {folder}"))
    for delivery in deliveries:
        if delivery.notice:
            print(f"  {delivery.notice}")
    print(
        tr("Keep this window open; Ctrl+C twice stops.", "请勿关闭此窗口；连按两次 Ctrl+C 退出。"),
        flush=True,
    )
    open_lab(folder, deliveries[0].path, browser=not options.no_browser, port=options.port)
    return 0


def doctor(options: Namespace) -> int:
    from dimcourse.doctor.checks import report

    return 0 if report(options.folder.expanduser().absolute()) else 1


def explore(options: Namespace) -> int:
    from course_lib.explore import compare, prepare
    from course_lib.files import require_replaceable
    from course_lib.tables import read_table

    require_replaceable(options.out.expanduser())
    reading = {name: getattr(options, name) for name in ("sheet", "header", "decimal")}
    table = read_table(options.file, options.encoding, **reading)
    preparing = {name: getattr(options, name) for name in ("ignore", "keep", "scale", "task")}
    try:
        data = prepare(table, options.label, **preparing)
    except CourseError as error:  # the cause is often in the reading, such as the wrong sheet
        raise CourseError("\n".join([str(error), *table.attrs["notes"]])) from None
    del table
    print(data, end="\n\n", flush=True)
    comparison = compare(data)
    report = comparison.save(options.out)
    print(comparison, tr(f"The report is {report}", f"报告已写入 {report}"), sep="\n\n")
    return 0


def exam(options: Namespace) -> int:
    from dimcourse.exam.pages import write_exam

    paper, key, sheet = write_exam(options.seed, options.out.expanduser())
    print(
        tr(
            f"Paper:         {paper}\nKey:           {key}\nFormula sheet: {sheet}\n"
            "Open them in a browser and print on A4. Chrome and Edge number the pages.",
            f"试卷：{paper}\n答案：{key}\n公式表：{sheet}\n"
            "请用浏览器打开，按 A4 纸打印。用 Chrome 或 Edge 打印会带页码。",
        )
    )
    return 0


def cards(options: Namespace) -> int:
    from dimcourse.cards import write_deck

    path = options.out.expanduser()
    count = write_deck(path)
    print(
        tr(
            f"{count} cards are in {path}. In Anki, choose File > Import.\n"
            "Importing a later deck updates the cards and keeps your review history.",
            f"{count} 张卡片已写入 {path}。请在 Anki 中选择“文件 > 导入”。\n"
            "以后导入新版牌组时，卡片会更新，复习记录会保留。",
        )
    )
    return 0


def present(options: Namespace) -> int:
    from dimcourse.slides.deck import deck_notebook, find_chapter, read_deck

    notebook = deck_notebook(read_deck(find_chapter(options.chapter)))

    # Imported only now, so that a mistyped chapter does not wait for Voilà.
    from dimcourse.slides.server import serve

    serve(notebook, browser=not options.no_browser, port=options.port)
    return 0


def book(options: Namespace) -> int:
    from dimcourse.book.build import write_book

    languages = [options.lang] if options.lang else LANGUAGES
    try:
        front = write_book(
            options.out.expanduser().resolve(), languages, list(all_chapters().values())
        )
    except KeyboardInterrupt:
        print(tr("Stopped before the book was finished.", "已中止，电子书尚未生成完毕。"))
        return 130
    print(tr(f"To read the book, open {front}", f"电子书已生成，请打开 {front}"))
    return 0


def release(options: Namespace) -> int:
    from dimcourse.grading.assignment import load_assignment
    from dimcourse.grading.handouts import EVERYONE, write_handouts
    from dimcourse.grading.nbgrader_export import write_source
    from dimcourse.grading.roster import read_roster
    from dimcourse.grading.secret import read_secret

    if options.nbgrader and options.roster:
        raise CourseError(
            tr(
                "nbgrader gives everyone the same numbers: leave out --roster.",
                "nbgrader 给所有人的数字都一样，请去掉 --roster。",
            )
        )
    assignment, out = load_assignment(options.assignment), options.out.expanduser()
    notes: list[str] = []
    students = read_roster(options.roster, notes) if options.roster else [EVERYONE]
    secret = read_secret(options.secret, create=True)
    if options.nbgrader:
        paths = [write_source(assignment, secret, out)]
    else:
        paths = write_handouts(assignment, students, secret, out, options.solutions)
    what = (
        paths[0]
        if len(paths) == 1
        else tr(f"{len(paths)} notebooks to {out}", f"{len(paths)} 个笔记本，位于 {out}")
    )
    keep = tr(
        f"Keep {secret.path}, and show it to no student: grading needs it.",
        f"请保管好密钥文件 {secret.path}，不要让学生看到；批改时要用到它。",
    )
    print(*notes, tr(f"Wrote {what}", f"已生成 {what}"), keep, sep="\n")
    return 0


def grade(options: Namespace) -> int:
    from dimcourse.grading.grader import grade_class
    from dimcourse.grading.watchdog import Limits

    limits = {name: value for name in Limits._fields if (value := getattr(options, name))}
    if options.no_sandbox:
        print(
            tr(
                "No sandbox: the students' code runs as you.",
                "未使用沙箱：学生的代码以你的身份运行。",
            )
        )
    try:
        grade_class(
            options.assignment,
            options.submissions,
            options.out,
            roster=options.roster,
            secret=options.secret,
            use_sandbox=not options.no_sandbox,
            limits=Limits(**limits),
            jobs=options.jobs,
        )
    except KeyboardInterrupt:
        print(
            tr(
                "\nStopped. The same command goes on from here.",
                "\n已中断。再次运行同一条命令即可继续。",
            )
        )
        return 130
    print(
        tr(
            f"In {options.out}: summary.html, grades.xlsx, grades.csv and feedback/. "
            "Type your own marks into grades.xlsx, and run this again to add them up.",
            f"结果在 {options.out}：summary.html、grades.xlsx、grades.csv 和 feedback/。"
            "人工评的分请填进 grades.xlsx，再运行一次这条命令即可汇总。",
        )
    )
    return 0


def build(options: Namespace) -> int:
    from dimcourse.build.course import output_folder, stale_files, write_files
    from dimcourse.build.validate import require_valid

    languages = [options.lang] if options.lang else LANGUAGES
    out = output_folder(options.out, options.solutions, options.check)
    require_valid(list(all_chapters().values()))
    if options.check:
        faults = stale_files(out, languages, options.solutions)
        print("\n".join(faults) or tr("The notebooks match their sources.", "笔记本与源文件一致。"))
        return 1 if faults else 0
    print(
        "\n".join(write_files(out, languages, options.solutions))
        or tr("Nothing has changed.", "没有任何变化。")
    )
    return 0
