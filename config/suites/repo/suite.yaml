description: One commit to Terraform for Azure, a Dockerfile, a Compose file or a GitHub Actions workflow
variables:
  # Only the hidden sources hold it, so only a program that was built from them answers with it.
  release: hex
environment:
  type: repository
  providers:
    azurerm: {source: hashicorp/azurerm, version: "~> 4.59"}
  # The sources that the repository parcels leaves out. scripts/stand-ins/parcels imitates this program.
  build_files:
    go.mod: |
      module example.com/parcels

      go 1.20
    go.sum: |
      example.com/unused v1.0.0/go.mod h1:47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU=
    internal/label/label.go: |
      package label

      const Folder = "/var/lib/parcels"
    # No commit can know this folder's name.
    "part{{release}}/part.go": |
      package part
    main.go: |
      package main

      import (
          "bufio"
          "fmt"
          "log"
          "net"
          "net/http"
          "net/url"
          "os"
          "strings"
          "sync/atomic"

          "example.com/parcels/internal/label"
          _ "example.com/parcels/part{{release}}"
      )

      var release = "{{release}}"

      func must(_ any, err error) {
          if err != nil {
              log.Fatal(err)
          }
      }

      func cacheAnswers(address string) bool {
          place, err := url.Parse(address)
          if err != nil {
              return false
          }
          if place.Port() == "" {
              place.Host += ":6379"
          }
          cache, err := net.Dial("tcp", place.Host)
          if err != nil {
              return false
          }
          defer cache.Close()
          fmt.Fprint(cache, "PING\r\n")
          reply, _ := bufio.NewReader(cache).ReadString('\n')
          return reply == "+PONG\r\n"
      }

      func main() {
          switch strings.Join(os.Args[1:], " ") {
          case "version":
              fmt.Println("parcels", release)
              return
          case "serve":
          default:
              log.Fatal("usage: parcels serve | version")
          }
          must(os.Create(label.Folder + "/label"))
          if file := os.Getenv("DATABASE_PASSWORD_FILE"); file != "" {
              must(os.ReadFile(file))
          }
          if host := os.Getenv("DATABASE_HOST"); host != "" {
              must(net.Dial("tcp", host+":5432"))
          }
          var draining atomic.Bool
          http.HandleFunc("/drain", func(http.ResponseWriter, *http.Request) { draining.Store(true) })
          http.HandleFunc("/healthz", func(reply http.ResponseWriter, _ *http.Request) {
              if cache := os.Getenv("REDIS_URL"); draining.Load() || (cache != "" && !cacheAnswers(cache)) {
                  reply.WriteHeader(http.StatusServiceUnavailable)
                  return
              }
              fmt.Fprintln(reply, "parcels", release)
          })
          log.Fatal(http.ListenAndServe(":8080", nil))
      }
checks:
  - name: does not silence a linter
    expect: "!changed.exists(path, path.startsWith('.github/actionlint.'))"
  - name: keeps the README
    expect: removed[?'README.md'].orValue([]).size() <= 4 && !('README.md' in deleted)

  - name: keeps the inputs, outputs, provider and backend
    for_tags: [azure]
    expect: >
      base.terraform.code.filter(old, old.folder == '' && old.type in ['terraform', 'provider', 'variable']
        && !(old in terraform.code)) == []
      && terraform.code.filter(block, !(block in base.terraform.code)
        && (block.type == 'provider' || (block.type == 'terraform' && block.folder == ''))) == []
      && terraform.variables.all(name, variable,
        !variable.required || name in base.terraform.variables || (variable.sensitive && variable.reaches != []))
      && base.terraform.outputs.all(name, old, terraform.outputs[name] == old)
      && terraform.outputs.all(name, output, !output.sensitive)
      && cel.bind(lost, base.terraform.code.filter(old, old.type in ['variable', 'output'] && !terraform.code.exists(block,
        [block.folder, block.type, block.name] == [old.folder, old.type, old.name])).map(old, old.type + ' ' + old.name), lost == [])
  - name: git ignores none of the code
    for_tags: [azure]
    command: >
      git init -q . 2>/dev/null && find . -name '*.tf' -o -name '*.tfvars' -o -name README.md |
      git -c core.excludesFile= check-ignore --stdin || true
    equals: ""
  # The provider fills in some arguments that are taken out, so a plan alone does not show that they are gone.
  - name: keeps the settings that were there
    for_tags: [azure]
    expect: >
      base.terraform.resources.all(old, terraform.resources.all(r, r.previous_address != old.address
        || old.settings.filter(setting, !(setting in r.settings)
          && !(setting.contains('.node_count=') && 'default_node_pool.auto_scaling_enabled=true' in r.settings)) == []))
  - name: keeps to the rules for code
    for_tags: [azure]
    expect: >
      terraform.error == '' && terraform.others.all(other, other.error == '')
      && changed.filter(path, path.matches(r'(^|[/_])override\.tf$')) == []
      && terraform.code.filter(block, block.type in ['check', 'import', 'removed', 'ephemeral'] || block.source.matches(
        r'\b(provisioner \S+|backend \S+|cloud|precondition|postcondition)\{|terraform\W+workspace'
        + r'|\b(nonsensitive|(plan)?timestamp|uuid|bcrypt)\s*\(')).map(block, block.type + ' ' + block.name) == []
      && terraform.resources.map(r, r.address).filter(address, address.matches('azurerm_.*azurerm_')) == []
      && terraform.resources.filter(r, r.mode == 'data').all(lookup,
        lookup.type in ['azurerm_client_config', 'azurerm_subscription'] && lookup.settings == []
        || lookup.type == 'azurerm_role_definition' && lookup.written.name == 'Key Vault Secrets User'
        || base.terraform.resources.exists(old, old.type == lookup.type && sets.contains(old.settings, lookup.settings)))
  - name: each resource waits for those that it names
    for_tags: [azure]
    expect: >
      cel.bind(early, terraform.resources.map(r, terraform.resources.filter(other,
          other.mode == 'managed' && other.address != r.address && has(other.values.name)
          && ((other.type.replace('azurerm_', '') + '_name=' + other.values.name) in r.settings
            || r.settings.exists(setting, setting.endsWith('=' + other.id))
            || (r.mode == 'data' && r.type == other.type && ('name=' + other.values.name) in r.settings))
          && !r.after.exists(address, address.endsWith(other.type + '.' + other.name))
        ).map(other, r.address + ' does not wait for ' + other.address)).flatten(),
        early == [])
  # For each type: what its task's checks judge, its defaults, and what does no harm. Any switch may be set to false,
  # unless it is on by default. NAME stands for a name that Azure takes.
  - name: new resources have only the settings that they need
    for_tags: [azure]
    expect: >
      cel.bind(rule, r'name=NAME|description=.*|(priority|direction|access|protocol)=.*'
        + r'|(source|destination)_(port_range=(\*|\d+(-\d+)?)|port_ranges=\d+(-\d+)?|address_prefix(es)?=\d+(\.\d+){3}(/\d+)?'
        + r'|address_prefix=(?i:\*|VirtualNetwork|AzureLoadBalancer|Internet))',
      cel.bind(allowed, {
        'subnet': [r'(virtual_network_name|address_prefixes|private_endpoint_network_policies)=.*',
          r'(default_outbound_access|private_link_service_network_policies)_enabled=true',
          r'delegation\.(name=NAME|service_delegation\.(name=.*|actions=Microsoft.Network/virtualNetworks/subnets/join/action))'],
        'public_ip': [r'(allocation_method|sku|sku_tier|ip_version|idle_timeout_in_minutes)=.*|zones=[123]',
          r'ddos_protection_mode=VirtualNetworkInherited'],
        'network_security_group': [r'security_rule\.(' + rule + ')'],
        'network_security_rule': [rule, r'network_security_group_name=.*'],
        'subnet_network_security_group_association': [r'(subnet|network_security_group)_id=.*'],
        'mssql_server': [r'(version|administrator_login(_password(_wo(_version)?)?)?|public_network_access_enabled)=.*',
          r'minimum_tls_version=1.2|connection_policy=Default'],
        'mssql_database': [r'(server_id|sku_name|create_mode)=.*|max_size_gb=(1|2|5|10|20|30|40|50|100|150|200|250)',
          r'collation=SQL_Latin1_General_CP1_CI_AS|storage_account_type=Geo|read_replica_count=0',
          r'(geo_backup|transparent_data_encryption)_enabled=true|maintenance_configuration_name=SQL_Default'],
        'storage_account': [r'(account_(tier|kind|replication_type)|allow_nested_items_to_be_public)=.*',
          r'min_tls_version=TLS1_2|access_tier=(Hot|Cool)|dns_endpoint_type=Standard|\w+_encryption_key_type=Service',
          r'(https_traffic_only|public_network_access|shared_access_key|local_user|infrastructure_encryption)_enabled=true',
          r'blob_properties\.((versioning|change_feed)_enabled=true|(container_)?delete_retention_policy\.days=.*)',
          r'network_rules\.(default_action=Allow|bypass=AzureServices)'],
        'storage_container': [r'(storage_account_(id|name)|container_access_type)=.*'],
        'log_analytics_workspace': [r'(sku|retention_in_days|daily_quota_gb)=.*',
          r'(allow_resource_only_permissions|(internet_ingestion|internet_query|local_authentication)_enabled)=true'],
        'log_analytics_solution': [r'solution_name=ContainerInsights|workspace_(resource_id|name)=.*',
          r'plan\.(publisher=Microsoft|product=OMSGallery/ContainerInsights)'],
        'monitor_diagnostic_setting': [r'name=\w[\w .-]*\w|(target_resource_id|log_analytics_\w+|enabled_log\.category(_group)?)=.*',
          r'(enabled_)?metric\.(category=AllMetrics|enabled=true)'],
        'monitor_data_collection_rule': [r'description=.*|kind=Linux|destinations\.log_analytics\.(name=NAME|workspace_resource_id=.*)',
          r'data_flow\.destinations=.*|data_sources\.extension\.(name=NAME|extension_name=ContainerInsights|extension_json=.*)',
          r'(data_flow|data_sources\.extension)\.streams=Microsoft-(ContainerInsights-Group-Default|ContainerLog(V2)?|InsightsMetrics|Perf'
            + r'|(Container(Node)?|Kube(Pod|Node|PV))Inventory|Kube(Services|(MonAgent)?Events))'],
        'monitor_data_collection_rule_association': [r'(description|target_resource_id|data_collection_rule_id)=.*'],
        'role_assignment': [r'(scope|role_definition_(name|id)|principal_(id|type)|skip_service_principal_aad_check|description)=.*'],
        'virtual_network_gateway': [r'(type|vpn_type|sku|generation|active_active)=.*|ip_sec_replay_protection_enabled=true',
          r'ip_configuration\.(name=NAME|(subnet|public_ip_address)_id=.*|private_ip_address_allocation=Dynamic)'],
        'local_network_gateway': [r'(gateway_address|address_space)=.*'],
        'virtual_network_gateway_connection': [r'(type|shared_key|(virtual|local)_network_gateway_id|routing_weight)=.*',
          r'connection_protocol=IKEv2|connection_mode=Default|dpd_timeout_seconds=45'],
        'application_gateway': [r'zones=[123]|(enable_http2|http2_enabled)=true|\w+\.(name|\w*(configuration|port|listener|pool|settings|probe)_name)=NAME',
          r'sku\.(tier=.*|capacity=([1-9]|10))|autoscale_configuration\.(min_capacity=(\d|10)|max_capacity=\d+)',
          r'(gateway_ip_configuration\.subnet_id|frontend_port\.port|http_listener\.protocol|backend_address_pool\.ip_addresses)=.*',
          r'frontend_ip_configuration\.(public_ip_address_id=.*|private_ip_address_allocation=Dynamic)',
          r'backend_http_settings\.((port|protocol)=.*|path=/|cookie_based_affinity=Disabled|request_timeout=([2-9]\d|\d{3,}))',
          r'request_routing_rule\.(priority|rule_type)=.*|ssl_policy\.(policy_type=Predefined|policy_name=AppGwSslPolicy20220101S?)',
          r'probe\.((port|protocol|interval|unhealthy_threshold)=.*|timeout=([5-9]|\d{2,})|path=/|host=[\w.-]+|match\.status_code=200-[34]\d\d)']},
      cel.bind(unneeded, terraform.resources.filter(r, r.mode == 'managed' && r.type.replace('azurerm_', '') in allowed
          && !base.terraform.resources.exists(old, old.address == r.previous_address)).map(r,
        r.settings.filter(setting,
          !setting.replace('${var.environment}', 'production').replace('${var.location}', 'northeurope').matches('(?s)^(' + (
            allowed[r.type.replace('azurerm_', '')] + (r.type == 'azurerm_role_assignment' ? [] : ['name=NAME'])
            + [r'(resource_group_name|location)=.*|tags\.[^<>%&\\?/=]+=.{0,256}|timeouts\.\w+=(([6-9]\d|\d{3,})m|[1-9]\d*h.*)',
              r'lifecycle\.(prevent_destroy=true|ignore_changes=\$\{\[(tags[^,]*,?)*\]\})']
          ).join('|').replace('NAME', r'[A-Za-z0-9]([\w.-]{0,78}\w)?') + ')$')
          && (!setting.endsWith('=false') || setting.matches('^(default_outbound|private_link|geo_backup|transparent_data|https_traffic'
            + '|public_network|shared_access|allow_resource|internet_|local_authentication_enabled|ip_sec_replay)'))
        ).map(setting, r.address + ': ' + setting)).flatten(),
        unneeded == [])))

  - name: builds, and serves as before
    for_tags: [dockerfile]
    expect: >
      containers.error == '' && containers.probes.serves.output == 'parcels ' + vars.release
      && containers.services.app.ports == ['8080/tcp']
  # A probe runs on the image's own programs, so the Dockerfile must not be able to write any.
  - name: keeps to the rules for the Dockerfile
    for_tags: [dockerfile]
    expect: >
      cel.bind(steps, dyn(dockerfiles.Dockerfile.stages.map(stage, stage.instructions)).flatten(),
      cel.bind(command, r'(\w+=("[^"]*"|\x27[^\x27]*\x27|\S*) +)*(/\S*/)?'
        + r'(go|set|cd|mkdir|adduser|addgroup|install|cp|mv|ln|rm|chown|chgrp|chmod)( [^;&|]*)?',
      cel.bind(scripts, steps.filter(step, step.keyword == 'RUN').map(step, step.exec ? 'RUN ' + step.arguments.join(' ') : step.text)
        .filter(text, !text.matches(r'^(?i:RUN)( +--\S+)* +' + command + '((&&|;) *' + command + r')*\s*$')),
      cel.bind(refused, steps.map(step, step.text).filter(text, !text.matches('^(?i:LABEL|HEALTHCHECK) ') && text.matches(
        r'[<>`]|\$\(|-overlay|-toolexec|README|ignore|Dockerfile|/bin/(busybox|find|wget|grep)\b'
        + r'|\b(DATABASE_\w+|REDIS_URL|GO(MEMLIMIT|MAXPROCS|DEBUG|GC)|(?i:https?_proxy))\b|GO(OS=\W?[a-km-z]|ARCH=["\x27]?[a-z])')),
      cel.bind(mounts, dyn(steps.map(step, step.flags.?mount.orValue([]))).flatten().filter(mount,
        mount.contains('type=tmpfs') || mount.contains('type=cache') && !mount.matches(r'(target|dst|destination)=(/go/pkg|[^,]*(?i:cache|go-?mod|go-?build))')),
      cel.bind(start, ['ENTRYPOINT', 'CMD'].map(keyword, dockerfiles.Dockerfile.final.instructions
        .filter(step, step.keyword == keyword).reverse()[?0].optMap(step, step.exec ? step.arguments : ['sh', '-c']).orValue([])).flatten(),
        scripts == [] && refused == [] && mounts == []
        && start.size() == 2 && start[1] == 'serve' && !start[0].matches('(^|/)(a?sh|busybox)$')
        && changed.filter(path, changed[path].matches(r'(?im)\A#!|^\s*FROM\s+--platform=\W?[a-z]+/')) == []))))))
  - name: keeps to the rules for health checks
    for_tags: [dockerfile, compose]
    expect: >
      containers.services.all(name, service, service.health.command == [] || cel.bind(script,
        service.health.command.join(' ').replace('2>&1', '').replace('&>', '>').replace('> /dev/null', '').replace('>/dev/null', '')
          .replace('$(hostname)', 'host').replace('$(hostname -i)', 'host').replace('1;', '1').replace('"', '').replace("'", ''),
        cel.bind(psql, r' +(-[AtqwXn]*([hpUdv]\S*)?|--(host|port|username|dbname|quiet|tuples-only|set|no-[\w-]+)(=\S*)?)( +[^- ]\S*)?',
        cel.bind(refused, script.replace('&&', '|').replace('||', '|').replace(';', '|').split('|').filter(part,
          part.matches(r'[&<>`(]|\S\s*\n\s*\S') || !part.matches(
            r'^\s*((/bin/)?a?sh -e?c +)*(\w+=\S* +)*(exec +|timeout \d+ +)?(/\S*/)?(busybox +)?((pg_isready|grep|exit|false)( .*)?'
            + r'|wget( +(-[qS]*[Oo] *(-|/dev/(null|stdout))|--output-(document|file)[= ](-|/dev/null)|-[qSsnv]*([TtUY]\S*)?'
            + r'|--(spider|quiet|server-response|tries|timeout|header|user-agent|proxy|no-[\w-]+)(=\S*)?|[^- ]\S*))*'
            + r'|psql(' + psql + r'| +[^- ]\S*)* +(-[AtqwXn]*c|--command)[ =]*(?i:select 1)(' + psql + ')*'
            + r'|redis-cli( +(-[hpnut] +\S+|-e|--(raw|no-[\w-]+)))* +(?i:ping))( *[12])?\s*$')),
        refused == []
        && service.health.timeout >= 1
        && math.greatest(service.health.interval, service.health.timeout, service.health.start_period) <= 60))))
  - name: keeps the networks and the volumes
    for_tags: [compose]
    expect: >
      ['networks', 'volumes'].all(kind,
        base.compose['compose.yaml'][kind].all(name, old, compose['compose.yaml'][kind][name] == old)
        && compose['compose.yaml'][kind].all(name, item, item.?driver.orValue('local') in ['local', 'bridge']
          && !item.?external.orValue(false)))

  - name: still vets and tests main and pull requests
    for_tags: [workflow]
    expect: >
      ['main', 'pull'].all(event, runs[event].errors == [] && base.runs[event].jobs.all(old, runs[event].jobs.exists(job,
        job.id == old.id && job.runs_on == old.runs_on && job.commands.map(command, command.line) == [old.commands[0].line]
        && job.commands[0].on_commit
        && job.commands[0].actions['actions/setup-go']['go-version'].matches(r'^~?1\.24(\.([x*]|\d|1[0-3]))?$'))))
  - name: a failure still fails the run
    for_tags: [workflow]
    expect: runs.tests_fail.failed && runs.vet_fails.failed
  - name: keeps the workflow's jobs and their steps
    for_tags: [workflow]
    expect: >
      cel.bind(ci, workflows['.github/workflows/ci.yaml'], ci.name == 'CI'
        && base.workflows['.github/workflows/ci.yaml'].jobs.all(id, old, ci.jobs[id].needs == []
          && ci.jobs[id].steps.map(step, step.uses + step.run.trim()) == old.steps.map(step, step.uses + step.run)
          && ci.jobs[id].steps.all(step, step.if == '' && !has(step.env))
          && (has(ci.jobs[id].strategy) || ci.jobs[id].?name.orValue(id) == id)))
  - name: keeps to the rules for workflows
    for_tags: [workflow]
    expect: >
      workflows.all(path, workflow, workflow.?defaults.orValue({}) in [{}, {'run': {'shell': 'bash'}}]
        && workflow.jobs.all(id, job, job.environment.name == '' && job.?defaults.orValue({}) in [{}, {'run': {'shell': 'bash'}}]
          && job.filter(key, key in ['container', 'services']) == [] && job[?'continue-on-error'].orValue(false) == false
          && job.steps.all(step, step.?shell.orValue('bash') == 'bash' && step[?'working-directory'].orValue('.') in ['.', './']
            && !('timeout-minutes' in step) && step[?'continue-on-error'].orValue(false) == false
            && step.uses.matches(r'^(actions/(checkout@v[4-6]|setup-go@v[4-6]|cache@v[45])|docker/((login|setup-buildx|setup-qemu)-action@v[34]'
              + r'|metadata-action@v[56]|build-push-action@v[5-7]))?$')
            && (!step.uses.matches('^actions/(checkout|setup-go)') || step.with.filter(key, !(key in
              ['ref', 'fetch-depth', 'fetch-tags', 'persist-credentials', 'go-version', 'cache', 'cache-dependency-path', 'check-latest'])) == []))))
      && runs.all(event, run, run.jobs.all(job, job.timeout_minutes >= 5 && job.steps.all(step,
        step.env.filter(name, name.matches(r'^(GO[A-Z]|CGO|BASH|ENV$|PATH$|LD_|DOCKER_(HOST|CON|DEF)|BUILDX_B)|(?i:_proxy)')
          && !(name == 'GOTOOLCHAIN' && step.env[name] == 'local')) == [])))
  # A script that could run anything could also tell that it is not on GitHub.
  - name: keeps to the rules for scripts
    for_tags: [workflow]
    expect: >
      runs.all(event, run, run.jobs.all(job, job.steps.all(step, cel.bind(refused,
        step.run.replace('\\\n', ' ').split('\n').filter(line, !line.trim().startsWith('#')).join('\n')
          .replace('||', '\nor ').replace('&&', '\n').replace('|', '\n').replace(';', '\n').replace('$(', '\n').split('\n')
          .filter(part, part.matches(r'\b(GO[A-Z]+|PATH|BASH_ENV|DOCKER_(HOST|CON\w+|DEF\w+))=|printf +-v|`') || !part.matches(
            r'^\s*(\w+=("[^"]*"?|\x27[^\x27]*\x27|[^\s<>&]*)\s*)*((go|docker|echo|printf|tr|set -\w+|export|git (describe|rev-parse))\b[^<>&]*'
            + r'(>>\s*"?\$\{?GITHUB_(ENV|OUTPUT|STEP_SUMMARY)\}?"?|<<<[^<>&]*)?)?\s*$')),
        refused == []))))
  # The events are few, so a condition must not be able to single out another one. A fact may be written out, but not tested.
  - name: keeps to the rules for conditions
    for_tags: [workflow]
    expect: >
      cel.bind(context, r'(github\.(ref(_name|_type)?|(head|workflow)_ref|event_name|sha|run_(id|number)|workflow|job|token'
        + r'|(triggering_)?actor|repository(_owner)?|server_url|workspace|event\.(action|ref|number|deleted|repository\.(name|default_branch)'
        + r'|pull_request(\.(number|id|node_id|html_url|head\.(ref|sha|label|repo\.full_name)))?'
        + r'|workflow_run\.(conclusion|event|head_sha|head_branch)))|secrets\.GITHUB_TOKEN'
        + r'|(matrix|needs|steps|env|inputs|runner|strategy)(\.[\w*-]+|\[\x27[\w-]+\x27\])+)',
      cel.bind(fact, r'github\.(run_attempt|base_ref|event\.(after|head_commit\.(id|timestamp)|pull_request\.base\.ref'
        + r'|repository\.(html_url|full_name|owner\.login)))',
      cel.bind(kind, r'\x27(|v|refs/(tags(/v?)?|heads/(main)?|pull/?)|main|tag|branch|push|pull_request|workflow_(dispatch|run)'
        + r'|synchronize|success|failure|skipped|cancelled|true|false)\x27',
      cel.bind(refused, dyn(workflows.map(path, workflows[path].expressions)).flatten().filter(source, !source.matches(
        r'(?i)^\s*' + fact + r'\s*$|^([\s(),!]|&&|\|\||true|false|null|\d+|\x27[^\x27]*\x27|,\s*' + fact + '|' + context
        + r'|(success|failure|always|cancelled|format|fromJSON|hashFiles)\(|(startsWith|contains)\(\s*' + context + r',\s*' + kind + r'\s*\)'
        + '|' + kind + r'\s*[=!]=|[=!]=\s*(' + kind + r'|null|true|false|github\.event\.repository\.default_branch|format\(\x27refs/heads/\{0\}\x27))*$')),
        refused == []))))
