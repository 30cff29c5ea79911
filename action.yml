name: Reenact
description: Reproduce an Android bug report, or replay Maestro flows, with no emulator
branding: { icon: repeat, color: blue }

inputs:
  apk:
    description: The app
    required: true
  report:
    description: A file with the bug report to reproduce. Give one of report, issue and flows
  issue:
    description: The number of an issue of this repository, to reproduce
  flows:
    description: A flow, or a folder of them, to replay. The step fails unless all pass
  options:
    description: Further options of the command, one argument a line
  out:
    description: The folder for the results
    default: reenact-out
  token:
    description: Reads the issue and Reenact's release
    default: ${{ github.token }}

outputs:
  verdict:
    description: The verdict of a report, or the outcome of the flows
    value: ${{ steps.run.outputs.verdict }}

runs:
  using: composite
  steps:
    - name: Name the version
      id: version
      shell: bash
      run: '"$GITHUB_ACTION_PATH/.github/action/version"'
    - uses: actions/cache@v4
      with:
        key: reenact-${{ runner.os }}-${{ runner.arch }}-${{ steps.version.outputs.key }}
        path: ${{ runner.tool_cache }}/reenact
    - name: Install Reenact
      shell: bash
      env:
        GH_TOKEN: ${{ inputs.token }}
        REPOSITORY: ${{ github.action_repository }}
        REF: ${{ github.action_ref }}
      run: '"$GITHUB_ACTION_PATH/.github/action/install"'
    - name: Run Reenact
      id: run
      shell: bash
      env:
        GH_TOKEN: ${{ inputs.token }}
        APK: ${{ inputs.apk }}
        REPORT: ${{ inputs.report }}
        ISSUE: ${{ inputs.issue }}
        FLOWS: ${{ inputs.flows }}
        OPTIONS: ${{ inputs.options }}
        OUT: ${{ inputs.out }}
      run: '"$GITHUB_ACTION_PATH/.github/action/run"'
