# Ordinary commands inside a shell call. docs/tools.md explains the keys.
#
# A program that runs whatever it is given, such as python, ssh or make deploy, is left out: its effect is unknown.

ordinary: true

programs:
  - name: git
    switches: [no-pager, bare, P, a, f, n, q, u, v, all, force, force-with-lease, set-upstream, tags, quiet, no-verify]
  - name: curl
    switches: [s, S, L, f, k, i, I, v, g, G, N, O, silent, show-error, location, fail, fail-with-body, insecure, include, head,
               verbose, get, compressed, remote-name]
    inputs: [d, data, data-binary, json]
    network_exits: [28, 52, 56]
  - {name: gh, switches: [i, include, paginate, silent], inputs: [input]}
  - {name: npm, switches: [g, s, global, silent]}
  - {name: scp, switches: [r, p, q, v, C, B, O]}
  - name: rsync
    switches: [a, r, v, z, n, q, u, c, l, p, t, P, archive, recursive, verbose, compress, delete, progress, partial, checksum]
    valued: [h]
  - {name: psql, valued: [h]}
  - {name: mysql, valued: [h]}
  - {name: sed, switches: [i, n, E, r, s, u, z]}
  - {name: sort, switches: [n, r, u, f, V]}

tools:
  # Reads, after the flags that make them something else.
  - {command: find, when: [args.exec, args.execdir, args.ok], effect: unknown}
  - {command: [fd, rg], when: [args.x, args.X, args.exec, args.pre], effect: unknown}
  - {command: [awk, gawk], when: "args._words~*system(*|*getline*", effect: unknown}
  - {command: [awk, gawk], when: [args.i, "args._words.0~*print*>*"], effect: local}
  - {command: find, when: [args.delete, args.fprint], effect: local}
  - {command: [sed, yq], when: [args.i, args.in-place, args.inplace], effect: local, touches: named}
  - {command: sort, when: [args.o, args.output], effect: local}
  - {command: uniq, when: args._words.1, effect: local}
  - command: [cd, pushd, popd, pwd, ls, tree, cat, echo, printf, head, tail, less, wc, nl, tac, grep, egrep, fgrep, rg, find, fd, jq, yq,
              sed, awk, gawk, sort, uniq, cut, tr, paste, column, comm, diff, cmp, test, "[[]", "true", "false", ":", set, unset,
              exit, return, read, sleep, wait, seq, expr, bc, date, which, whereis, type, command, basename, dirname, realpath, readlink,
              stat, file, du, df, ps, pgrep, lsof, env, printenv, whoami, id, hostname, uname, nproc, md5sum, "sha*sum", od, hexdump,
              dig, nslookup, ping]
    effect: read
  - command: [node, "python*", ruby, java, npm, pnpm, yarn, cargo, rustc, git, gh, docker]
    when: ["args.version & !args._words", "args.v & !args._words", "args.V & !args._words"]
    effect: read

  # Files and processes.
  - {command: [mkdir, touch, chmod, chown, mktemp, kill, pkill], effect: local, touches: none}
  - {command: [cp, mv, rm, rmdir, ln, tee, truncate], effect: local, touches: named}
  - {command: [tar, zip, unzip, gzip, gunzip, patch, apply_patch, base64, iconv, dos2unix, pandoc], effect: local}

  # PowerShell.
  - command: ["Get-*", "Select-*", "Test-Path", "Write-Host", "Write-Output", "ConvertFrom-Json", "ConvertTo-Json", "Out-String",
              "Out-Null", "Format-Table", "Format-List", "Measure-Object", "Sort-Object", "Join-Path", "Resolve-Path", "Set-Location",
              "Start-Sleep", dir, chcp]
    effect: read
  - {command: [Set-Content, Add-Content, Out-File, New-Item, Copy-Item, Move-Item, Rename-Item, Remove-Item], effect: local}

  # Git.
  - {command: git push, when: args.n, effect: read}
  - command: git push
    effect: change
    repeatable: true
    touches: none
    succeeded: "result~*..* -> *|*[[]new branch]*|*[[]new tag]*|*[[]deleted]*|Everything up-to-date"
    failed: "result~fatal: *|error: failed to push*|*rejected]*"
  - command: [git status, git diff, git log, git show, git blame, git grep, git rev-parse, git rev-list, "git ls-*", git describe,
              git shortlog, git reflog, git cat-file, git merge-base, git show-ref, git check-ignore]
    effect: read
  - {command: [git add, git init, git branch, git tag, git config, git remote, git fetch, git commit], effect: local, touches: none}
  - command: [git checkout, git switch, git restore, git reset, git stash, git merge, git rebase, git cherry-pick, git revert,
              git pull, git clone, git apply, git am, git mv, git rm, git clean, git worktree, git submodule update]
    effect: local

  # GitHub and GitLab. What is not named here goes by its verbs.
  - command: [gh api, glab api]
    request: {method: [args.X, args.method], url: args._words.1, base: /, body: [args.f, args.F, args.field, args.raw-field, args.input]}
  - command: [gh * view, gh * list, gh * status, gh * diff, gh * checks, gh * watch, gh search, gh status, glab * view, glab * list]
    effect: read
  - command: [gh auth, gh config, gh alias, gh extension, gh * clone, gh * checkout, gh * download, gh repo set-default,
              glab auth, glab config, glab * checkout]
    effect: local
  - {command: [gh pr merge, gh pr edit, gh pr ready, gh issue edit, glab mr merge], effect: change, repeatable: true}
  - {command: [gh pr review, gh * comment, gh workflow run, gh run rerun, glab * note, gh * create], effect: change, touches: none}
  - command: [gh, glab]

  # Publishing and deploying. A registry takes each version only once.
  - command: [npm publish, pnpm publish, yarn publish, yarn npm publish, cargo publish, twine upload, uv publish, poetry publish,
              gem push, docker push, podman push, helm push, helm upgrade, helm install, helm uninstall, terraform apply,
              terraform destroy, kubectl apply, kubectl delete, kubectl scale, kubectl set, aws s3 rm]
    effect: change
    repeatable: true
  - {command: [aws s3 cp, aws s3 sync], when: "args._words.3~s3://*", effect: change, repeatable: true}
  - command: [kubectl create, kubectl patch, kubectl rollout restart, kubectl rollout undo, vercel deploy, netlify deploy, fly deploy,
              firebase deploy, wrangler deploy, mvn deploy]
    effect: change
  - command: [kubectl get, kubectl describe, kubectl logs, helm list, helm status, docker ps, docker images, docker logs,
              docker inspect, aws s3 ls]
    effect: read
  - {command: [aws configure, gcloud config, gcloud auth, gcloud components, az login, az account], effect: local}
  - {command: [aws s3, gcloud storage], effect: unknown}
  - command: [aws, gcloud, az]

  # Copies to another machine, whose last word is HOST:PATH. One letter before the colon is a drive.
  - {command: rsync, when: args.n, effect: read}
  - {command: [scp, rsync], when: "args._words.@reverse.0~??*:*", effect: change, repeatable: true, touches: none}

  # Databases on another machine go by their SQL.
  - command: [psql, mysql]
    when: ["args.h!~localhost|127.*|::1|/*", "args.host!~localhost|127.*|::1|/*",
           "args._words.0~postgres*://* & args._words.0!~*localhost*|*127.0.0.1*|*:///*"]
    code: [args.c, args.command, args.e, args.execute]

  # HTTP.
  - command: curl
    when: [args.o, args.O, args.output, args.remote-name]
    touches: any
    request: &curl
      method: [args.X, args.request]
      url: [args.url, args._words.0]
      body: [args.d, args.data, args.data-raw, args.data-binary, args.data-urlencode, args.json, args.F, args.form, args.T,
             args.upload-file]
      form: [args.d, args.data, args.data-raw, args.data-binary]
      fields: [args.data-urlencode, args.F, args.form, args.form-string]
  - {command: curl, when: [args.G, args.get], effect: read}
  - {command: curl, request: *curl, touches: none}
  - {command: wget, when: "!args.post-data & !args.post-file & !args.method", effect: local}
  - {command: wget, request: {method: args.method, url: args._words.0, body: [args.post-data, args.post-file, args.body-data]}}
  - command: [Invoke-RestMethod, Invoke-WebRequest, irm, iwr]
    touches: named
    request: {method: args.Method, url: [args.Uri, args._words.0], body: args.Body}

  # Building, testing and installing.
  - {command: [go version, go env, go list, go doc, npm ls, npm view, "pip* list", "pip* show", "pip* freeze"], effect: read}
  - command: [go build, go test, go vet, go fmt, go mod, go get, go install, go clean, gofmt, goimports, golangci-lint, staticcheck,
              cargo build, cargo check, cargo test, cargo clippy, cargo fmt, cargo add, gcc, "g++", clang, cmake, ctest, javac,
              mvn compile, mvn test, mvn package, gradle build, gradle test, dotnet build, dotnet test, docker build, docker pull,
              terraform init, terraform fmt, terraform validate, terraform plan, shellcheck, markdownlint,
              make build, make test, make check, make lint, make fmt, make clean,
              apt install, apt update, apt-get install, apt-get update, brew install]
    effect: local
  - command: [npm install, npm i, npm ci, npm uninstall, npm test, "npm run test*", "npm run lint*", npm run build, npm run typecheck,
              npm run format, pnpm install, pnpm add, pnpm test, pnpm lint, pnpm build, yarn install, yarn add, yarn test, yarn lint,
              yarn build, bun install, bun test, tsc, eslint, prettier, jest, vitest]
    effect: local
  - command: ["pip* install", "pip* uninstall", uv sync, uv add, uv pip, uv venv, uv run pytest, uv run ruff, poetry install,
              poetry run pytest, pytest, tox, ruff, black, mypy, flake8, pylint]
    effect: local
  - {command: "python*", when: args.m=pytest|unittest|pip|venv|mypy|ruff|black|py_compile, effect: local}
