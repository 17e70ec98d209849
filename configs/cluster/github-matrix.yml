# A gate in four shards, for .github/workflows/. It assumes the repository and the two variables of
# docs/ci.md. sbench and the old version are built once. Each shard builds the new version, and
# sbench merge refuses shards whose code differs, so the config must not use -march=native.
name: sbench
on: pull_request
permissions:
  contents: read

env:
  PACKAGES: libinih-dev libjansson-dev nettle-dev libxxhash-dev zlib1g-dev libexpat1-dev libdw-dev libiberty-dev libcsv-dev

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2 # the pull request's merge commit, and the base as its first parent
      - name: Install packages
        run: sudo apt-get update && xargs sudo apt-get install -y cmake pkg-config <<<"$PACKAGES"
      - name: Build sbench
        env:
          SBENCH_URL: ${{ vars.SBENCH_URL }}
          SBENCH_COMMIT: ${{ vars.SBENCH_COMMIT }}
        run: |
          git clone "$SBENCH_URL" "$RUNNER_TEMP/sbench"
          git -C "$RUNNER_TEMP/sbench" checkout --detach "$SBENCH_COMMIT"
          cmake -S "$RUNNER_TEMP/sbench" -B "$RUNNER_TEMP/build" -DBUILD_TESTING=OFF
          cmake --build "$RUNNER_TEMP/build" --parallel "$(nproc)"
          cmake --install "$RUNNER_TEMP/build" --prefix "$PWD/sbench-tools"
      - name: Keep the old version
        run: |
          git worktree add --detach "$RUNNER_TEMP/old" HEAD^1
          sbench-tools/bin/sbench baseline "$RUNNER_TEMP/old/sbench.ini" sbench-baseline
          tar cf built.tar sbench-tools sbench-baseline # an artifact loses permissions
      - uses: actions/upload-artifact@v4
        with:
          name: built
          path: built.tar

  shard:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: built
      - name: Install packages
        run: sudo apt-get update && xargs sudo apt-get install -y <<<"$PACKAGES"
      - name: Measure
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        run: |
          tar xf built.tar
          # 1 and 3 are verdicts, which are for the merge to give.
          sbench-tools/bin/sbench gate sbench.ini --against sbench-baseline --shard "$SHARD" \
            --out sbench-shard || [[ $? == [13] ]]
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: sbench-shard/result.json

  merge:
    needs: shard
    if: ${{ !cancelled() }} # a skipped job would count as passed
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/download-artifact@v4 # all of them, each in a folder of its name
      - name: Install packages
        run: sudo apt-get update && xargs sudo apt-get install -y <<<"$PACKAGES"
      - name: Merge
        run: |
          tar xf built/built.tar
          sbench-tools/bin/sbench merge shard-* --out sbench-report
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: sbench-report
          path: sbench-report
