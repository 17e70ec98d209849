/* sbench grade, on students' programs that wrap our own sudoku and add a fault. */
#include "support/leftover_processes.h"
#include "support/results.h"

#include "base/memory.h"
#include "base/path.h"

#include <signal.h>

SCRATCH_SUITE(grade);

#define GRADE "sbench grade class --puzzles easy.txt --out out "
#define RIGHT "sudoku \"$@\" || exit\n"

/* Most students copy ready-made answers, since many runs of sudoku would be slow under a sanitizer.
 */
#define READY "\"$READY/ready$1$(basename -- \"$2\")\""
#define COPIES "cp " READY " sudoku.txt || exit\n"

static void add_student(const char *name, const char *script) {
    write_file(scratch_text("class/%s/sudoku", name), "#!/bin/sh\n%s\n", script);
    expect_exit(shell("chmod +x 'class/%s/sudoku'", name), 0);
}

static void prepare(void) {
    write_easy_puzzles();
    expect_exit(shell("mkdir -p tmp class && sudoku -c 1 && mv sudoku.txt ready-c1 && "
                      "sudoku -c 3 && mv sudoku.txt ready-c3 && "
                      "sudoku -s easy.txt && mv sudoku.txt ready-spuzzles.txt"),
                0);
    setenv("READY", scratch_keep(path_absolute("."), free), 1);
    setenv("TMPDIR", scratch_keep(path_absolute("tmp"), free), 1);
}

static const char *row_of(const char *name) {
    const char *marks = read_file("out/marks.csv");
    const char *row = strstr(marks, scratch_text("\n%s,", name));
    cr_assert_not_null(row, "no row for %s in %s", name, marks);
    return scratch_text("%.*s", (int)strcspn(row + 1, "\n") + 1, row + 1);
}

/* Each case has a name, a script, and a part of its reason, which is NULL if it passes. */
static void expect_marks(const char *const (*cases)[3], size_t count, const char *options) {
    for (EACH(one, cases, count)) {
        add_student((*one)[0], (*one)[1]);
    }
    expect_exit(shell(MARKED GRADE "%s", options), 1);
    for (EACH(one, cases, count)) {
        expect_text(row_of((*one)[0]), (*one)[2] ? ",no," : ",yes,,");
        expect_text(row_of((*one)[0]), (*one)[2] ? (*one)[2] : "");
    }
    cr_expect_str_empty(shell("ls -A tmp").out);
    expect_exit(shell(NO_PROCESS_LEFT), 0);
}

Test(grade, a_right_program_passes_every_check) {
    prepare();
    expect_exit(shell("mkdir class/ada && ln -s " BUILD_DIR "/sudoku class/ada/"), 0);
    const ran graded = shell("cd class/ada && sbench grade ./sudoku --first 1 --sizes 5,1");
    expect_exit(graded, 0);
    expect_text(graded.out, "ada passed.");
    expect_exit(shell("mv class/ada/reports/* out && sbench report out"), 0);
    expect_text(read_file("out/marks.csv"),
                "\uFEFFname,passed,reason,create_1,create_5,solve,no_arguments,no_count,text_count,"
                "negative_count,repeated_flag,unknown_flag,missing_file\nada,yes,,");
    expect_text(row_of("ada"), ",ok,ok,ok,ok,ok,ok,ok\n");
    expect_number(entry_of(saved_result(), "ada/create_5", NULL), "checked", 5);
    expect_number(entry_of(saved_result(), "ada/solve", "puzzles"), "checked", 2000);
}

Test(grade, faults_of_c_get_their_reasons) {
    static const char *const cases[][3] = {
        {"right", COPIES, NULL},
        {"enter", COPIES "echo Press Enter; read -r key", NULL},
        {"beside", "cp " READY " \"$(dirname \"$0\")/sudoku.txt\"", NULL},
        {"litters", COPIES "touch ../x ../../y \"$0.log\"; setsid sleep 600 &", NULL},
        {"appends", "cat " READY " >>sudoku.txt",
         "-c 3: the program appended to an old sudoku.txt"},
        {"overlays", "cat " READY " 1<>sudoku.txt", "left the end of an old sudoku.txt"},
        {"needs-old", "[ -e sudoku.txt ] && " COPIES, "-c 1: exited with code 1"},
        {"tight", "grep . " READY " >sudoku.txt", "line 10: expected an empty line"},
        {"renames", "cp " READY " Sudoku.TXT", "it wrote Sudoku.TXT"},
        {"above", "cp " READY " ../sudoku.txt", "it wrote ../sudoku.txt"},
        {"digit", "tr 12 21 <" READY " >sudoku.txt", "the top-left cell holds 2, not 1"},
        {"invalid", COPIES "sed -i '13s/^./0/' sudoku.txt", "line 13 (grid 2): row 3, column 1"},
        {"repeats", "for i in $(seq $2); do cat \"$READY/ready-c1\"; echo; done >sudoku.txt",
         "board 2 repeats board 1"},
        {"crashes", "echo oh no; kill -SEGV $$", "skipped"},
    };
    prepare();
    expect_marks(cases, COUNT_OF(cases), "--first 1 --sizes 1,3 --only 'create_*'");
    expect_text(row_of("crashes"), "SIGSEGV (Segmentation fault); it last printed \"\"oh no");
    cr_expect_str_eq(shell("ls class/litters").out, "sudoku\n");
}

Test(grade, s_gets_the_whole_file_in_order_and_in_one_run) {
    static const char *const cases[][3] = {
        {"right", "cmp \"$2\" \"$READY/input\" && " COPIES, NULL},
        {"small", "echo run >>\"$READY/runs\"; [ $(wc -l <\"$2\") -lt 100 ] && " COPIES,
         "exited with code 1"},
        {"swaps", "tr 12 21 <" READY " >sudoku.txt", "(puzzle 1): row 1"},
        {"short", "head -n 190 " READY " >sudoku.txt", "ends after 19 of 20 grids"},
    };
    prepare();
    expect_exit(shell("sbench convert easy.txt --to course >input"), 0);
    expect_marks(cases, COUNT_OF(cases), "--only solve");
    cr_expect_str_eq(read_file("runs"), "run\n");
    expect_exit(shell("truncate -s -1 input && " GRADE "--only right/solve --final-newline no && "
                      "cmp input out/feedback/right/puzzles.txt"),
                0);
}

Test(grade, s_gets_more_puzzles_than_a_batch_holds) {
    prepare();
    add_student("ada", "[ $(wc -l <\"$2\") -lt 660000 ] || kill -ABRT $$\n" RIGHT);
    expect_exit(shell("yes %s | head -n 67000 >easy.txt; " GRADE "--only solve", easy_puzzle(1)),
                1);
    expect_text(row_of("ada"), "SIGABRT");
}

Test(grade, bad_arguments_need_a_message_and_no_crash) {
    static const char *const cases[][3] = {
        {"code0", "echo bad", NULL},
        {"code255", "echo bad >&2; exit 255", NULL},
        {"silent", "echo; exit 1", "-c abc: ended without a message"},
        {"crashes", "echo bad; kill -SEGV $$", "SIGSEGV"},
        {"wrapped", "sh -c 'echo bad; kill -ABRT $$'; exit $?", "code 134"},
        {"throws", "echo 'Traceback (most recent call last):'; echo ValueError; exit 1",
         "ValueError"},
        {"sleeps", "echo bad; sleep 600", "slept or waited for 2 s"},
    };
    prepare();
    expect_marks(cases, COUNT_OF(cases), "--only text_count");
}

Test(grade, the_timeout_counts_processor_time_of_all_processes) {
    static const char *const cases[][3] = {
        {"naps", "sleep 1; " COPIES, NULL},
        {"spins", "sh -c 'while :; do :; done'; exit", "within 0.5 s of processor time"},
    };
    prepare();
    expect_marks(cases, COUNT_OF(cases), "--sizes 1 --only create_1 --timeout 0.5s");
}

Test(grade, a_program_that_cannot_start_is_a_failed_row_with_advice) {
    static const char *const cases[][3] = {
        {"empty", ":", "there is no program named sudoku"},
        {"mode", "echo '#!/bin/sh' >sudoku", "chmod +x sudoku"},
        {"exe", "echo MZ >Sudoku.exe", "Sudoku.exe is for Windows"},
        {"windows", "echo MZ >sudoku", "a program for Windows"},
        {"source", "touch main.cpp", "source such as main.cpp"},
        {"zip", "touch work.zip", "unpack work.zip"},
        {"crlf", "printf '#!/bin/sh\\r\\n' >sudoku", "CRLF"},
        {"python", "echo '#!/no/python -u' >sudoku", "names /no/python,"},
        {"nested", "mkdir bin; touch bin/sudoku", "move bin/sudoku to the top"},
        {"large", "cp /bin/true sudoku; truncate -s 513M data", "limit of 512 MB"},
    };
    prepare();
    for (EACH(one, cases, COUNT_OF(cases))) {
        expect_exit(shell("mkdir class/%s && cd class/%s && %s", (*one)[0], (*one)[0], (*one)[1]),
                    0);
    }
    expect_exit(shell(GRADE), 1);
    for (EACH(one, cases, COUNT_OF(cases))) {
        expect_text(row_of((*one)[0]), ",no,");
        expect_text(row_of((*one)[0]), (*one)[2]);
        expect_text(read_file(scratch_text("out/feedback/%s/report.html", (*one)[0])), (*one)[2]);
    }
}

Test(grade, the_roster_gives_the_digit_and_names_stay_text) {
    prepare();
    add_student("李雷", COPIES);
    add_student("Ada", COPIES);
    add_student("=1+<b>", COPIES);
    write_file("roster.csv", "id;name\n1118;李雷\n1134;ada\n1100;../../gone\n");
    const ran graded = shell(GRADE "--roster roster.csv --sizes 1 --only create_1");
    expect_exit(graded, 1);
    expect_text(row_of("李雷"), ",yes,");
    expect_text(row_of("ada"), "holds 1, not 8");
    expect_text(row_of("../../gone"), "nothing was handed in");
    expect_text(row_of("'=1+<b>"), ",no,\"not on the roster");
    expect_text(graded.out, "=1+<b> has a folder, but is not on the roster.");
    expect_text(read_file("out/report.html"), "feedback/%3D1%2B%3Cb%3E/report.html");
    expect_exit(shell("grep -r '=1+<b>' out --include '*.html' || test -e gone"), 1);
}

Test(grade, a_student_gets_their_own_failures_and_a_command_that_repeats_them) {
    prepare();
    add_student("ada", COPIES "sed -i '2s/$/ /' sudoku.txt; seq 300000 | tee -a sudoku.txt");
    add_student("bobby", "exit 7");
    expect_exit(shell(GRADE "--first 1 --sizes 3 --only create_3 --only solve"), 1);
    const char *page = read_file("out/feedback/ada/report.html");
    expect_text(page, "line 2: the row ends with a space");
    expect_text(page, "sudoku.txt</a> (cut after 1024 KB)");
    expect_exit(shell("grep -r -e bobby -e \"$PWD\" out/feedback/ada"), 1);
    expect_text(shell("tail -n 1 out/feedback/ada/solve/printed.txt").out, "sbench cut this copy");
    expect_exit(shell("test -z \"$(find out -size +1100k)\" && "
                      "cp out/feedback/ada/puzzles.txt class/ada"),
                0);
    for (int i = 0; i < 2; i++) {
        page = strstr(page + 1, "sbench grade ");
        cr_assert_not_null(page);
        const ran again = shell("cd class/ada && %.*s", (int)strcspn(page, "<"), page);
        expect_exit(again, 1);
        expect_text(again.out, "line 2: the row ends with a space");
    }
}

Test(grade, an_interrupted_grading_is_resumed_without_what_was_finished) {
    prepare();
    add_student("ada", "echo ada >>\"$READY/runs\"; " COPIES);
    add_student("bob", "exit 1");
    add_student("cy", "while [ ! -e \"$READY/go\" ]; do touch \"$READY/waits\"; done; " COPIES);
    const shell_job first = shell_start("exec " MARKED GRADE "--sizes 1 --only create_1");
    cr_assert(shell_eventually("test -e waits -a -e out/feedback/ada/report.html "
                               "-a -e out/feedback/bob/report.html"));
    kill(first.pid, SIGTERM);
    const ran stopped = shell_finish(first);
    expect_exit(stopped, 128 + SIGTERM);
    expect_text(stopped.err, "sbench grade --resume out");
    expect_text(row_of("ada"), ",yes,");
    expect_text(row_of("cy"), "cy,,not graded yet");
    expect_exit(shell(NO_PROCESS_LEFT " && touch go"), 0);
    add_student("bob", COPIES);
    expect_exit(shell("sbench grade --resume out"), 0);
    expect_text(row_of("bob"), ",yes,");
    expect_exit(shell("test -e out/feedback/bob/create_1"), 1);
    cr_expect_str_eq(read_file("runs"), "ada\n");
}

Test(grade, bad_input_is_refused_before_anyone_is_graded) {
    prepare();
    expect_refusal(shell(GRADE), "holds no students");
    add_student("ada", COPIES);
    expect_refusal(shell("sbench grade nowhere"), "neither a folder nor a program");
    expect_refusal(shell(GRADE "--sizes 1,000"), "write 1000");
    expect_refusal(shell(GRADE "--sizes 1000001"), "--sizes");
    expect_refusal(shell(GRADE "--only nobody"), "matches no student");
    expect_refusal(shell(GRADE "--final-newline maybe"), "--final-newline");
    expect_refusal(shell(GRADE "--puzzles " SOURCE_DIR "/datasets/unsolvable.txt"), "no solution");
    expect_exit(shell("test -e out"), 1);
    expect_refusal(shell("mv class feedback && sbench grade feedback --out ."), "folder of ada");
    expect_exit(shell("test -e feedback/ada/sudoku"), 0);
}

Test(grade, any_program_has_its_stray_files_named_and_removed) {
    prepare();
    write_file("mine", "#!/bin/sh\ntouch answers.txt ../log ../../more\n");
    expect_exit(shell("chmod +x mine"), 0);
    expect_exit(run_config("",
                           QUICK_RUN "batch = 20\n" EASY_DATASET
                                     "[solver mine]\ncommand = ./mine {in}\noutput = out.txt\n"),
                1);
    expect_text(text_at(entry_of(saved_result(), "mine", "easy"), "failures.0.reason"),
                "it wrote ../log, answers.txt and ../../more");
    cr_expect_str_empty(shell("ls -A tmp").out);
}
