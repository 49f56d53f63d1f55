const report = JSON.parse(document.getElementById('report').textContent);

function valueOf(owner, metric) { return owner.metrics[metric]?.value ?? null; }

function having(run, metric) { return run.variants.filter(variant => valueOf(variant, metric) !== null); }

function sentenceFor({variant, baseline, metrics}) {
    const time = metrics.frame_ms;
    const factor = figure(Math.max(time?.ratio ?? 1, 1 / (time?.ratio || 1)));
    const speed = {
        faster: `is ${factor}× faster than`,
        slower: `is ${factor}× slower than`,
        same: 'is as fast as'
    }[time?.verdict] ??
        'could not be told apart from';
    const differing = metrics.pixels_differing?.value;
    const picture = differing == null ? '' :
        differing <= 0.001            ? ', with the same picture' :
                                        `, and its picture differs by a FLIP of ${figure(metrics.flip?.value ?? 0)}`;
    return `${variant} ${speed} ${baseline}${picture}.`;
}

function timePanel(run) {
    const rows = having(run, 'frame_ms').map(variant => estimateBar(variant.name, variant.metrics.frame_ms));
    return rows.length > 0 && panel('Frame time, ms', 'Whiskers are 95% intervals over launches.', bars(rows));
}

function breakdownPanel(run) {
    const rows = having(run, 'cpu_ms').flatMap(variant => {
        const [cpu, gpu, cull] = ['cpu_ms', 'gpu_ms', 'cull_ms'].map(metric => valueOf(variant, metric));
        return [
            {label: variant.name, text: `CPU ${figure(cpu)}`, spans: [[0, cpu, 0]]}, ...gpu === null ? [] : [{
                label: '',
                text: `GPU ${figure(gpu)}`,
                spans: [[0, cull ?? 0, 1], [cull ?? 0, gpu, 2]].filter(([from, to]) => to > from)
            }]
        ];
    });
    return rows.length > 0 &&
        panel('Where the time goes, ms', 'CPU and GPU work overlap, so the longer sets the pace.', bars(rows),
              legend(['CPU', 'GPU culling', 'GPU drawing']));
}

function distributionPanel(run) {
    const series = run.variants.filter(variant => variant.samples?.frame_ms?.frames.length > 1).map(variant => {
        const sorted = [...variant.samples.frame_ms.frames].sort((a, b) => a - b);
        return {
            name: variant.name,
            line: true,
            // Starting at 0 keeps the axis linear.
            points: sorted.map((ms, index) => ({x: 100 * index / sorted.length, y: ms})).filter(point => point.x <= 99)
        };
    });
    return series.length > 0 &&
        panel('Distribution of frame times', 'A flat line is steady. The slowest 1% is left off.',
              plot(series, 'percentile', 'ms'));
}

function sweepPanels(run) {
    const variants = having(run, 'frame_ms');
    const numeric = Object.keys(variants[0]?.axes ?? {})
                        .filter(key => variants.every(variant => typeof variant.axes[key] === 'number'));
    return numeric.map(key => {
        const curves = new Map();
        for (const variant of variants) {
            const name = Object.entries(variant.axes)
                             .filter(([other]) => other !== key)
                             .map(([, value]) => typeof value === 'string' ? value : JSON.stringify(value))
                             .join('/');
            const {value, low, high} = variant.metrics.frame_ms;
            curves.set(
                name, [...curves.get(name) ?? [], {x: variant.axes[key], y: value, low, high, label: variant.name}]);
        }
        return panel(
            `Frame time against ${key}`, '',
            plot(
                [...curves].map(
                    ([name, points]) => ({name, line: true, dots: true, points: points.sort((a, b) => a.x - b.x)})),
                key, 'ms'));
    });
}

function qualityPanel(run) {
    const points =
        having(run, 'flip_reference').filter(variant => valueOf(variant, 'frame_ms') !== null).map(variant => {
            const {value, low, high} = variant.metrics.frame_ms;
            return {x: valueOf(variant, 'flip_reference'), y: value, low, high, label: variant.name};
        });
    const frontier = points.filter(point => !points.some(other => other.x <= point.x && other.y < point.y))
                         .sort((a, b) => a.x - b.x);
    return points.length > 1 &&
        panel('Cost against quality',
              'Lower and further left is better. The frontier joins the variants that none beats on both.',
              plot(
                  [
                      ...points.map(point => ({name: point.label, dots: true, points: [point]})),
                      {name: 'frontier', line: true, points: frontier}
                  ],
                  'FLIP error against the supersampled reference', 'ms'));
}

function claimPanels(run) {
    const rows = (run.claim?.rows ?? []).filter(row => row.published_ratio != null && row.measured_ratio);
    return [...new Set(rows.map(row => row.metric))].map(
        metric => panel(
            `Published beside measured: ${metric}`, 'As ratios to the baseline.',
            bars(rows.filter(row => row.metric === metric)
                     .flatMap(
                         row =>
                             [estimateBar(`${row.variant} / ${row.baseline}`, {value: row.published_ratio}, 0),
                              estimateBar('', row.measured_ratio, 1)])),
            legend(['published', 'measured'])));
}

function sustainedPanel(run) {
    const series =
        run.variants.filter(variant => variant.sustained?.seconds?.length > 1)
            .map(variant => ({
                     name: variant.name,
                     line: true,
                     points: variant.sustained.seconds.map((second, index) => ({x: index + 1, y: second.mean_ms ?? 0}))
                 }));
    return series.length > 0 && panel('Sustained frame cost', '', plot(series, 'seconds', 'ms'));
}

function picturePanel(run) {
    const shown = run.variants.filter(variant => report.pictures[variant.picture?.file]);
    if (shown.length === 0) return null;
    const choice = (names, chosen) => Object.assign(
        html('select', {}, names.map(name => html('option', {}, name))), {selectedIndex: Math.max(chosen, 0)});
    const names = shown.map(variant => variant.name);
    const first = run.comparisons.find(comparison => comparison.variant === 'tuned') ?? run.comparisons[0];
    const [left, right] = [choice(names, names.indexOf(first?.baseline)), choice(names, names.indexOf(first?.variant))];
    const view = choice(['picture', 'error map', 'overdraw'], 0);
    const [under, over] = [html('img', {alt: 'left variant'}), html('img', {alt: 'right variant'})];
    const edge = html('div', {class: 'edge'});
    const slider = html('input', {type: 'range', min: 0, max: 100, value: 50, step: 0.2, 'aria-label': 'wipe'});
    const caption = html('p', {class: 'faint'});
    const update = () => {
        const [a, b] = [shown[left.selectedIndex], shown[right.selectedIndex]];
        const comparison = run.comparisons.find(each => each.variant === b.name && each.baseline === a.name);
        const pair =
            [
                [a.picture.file, b.picture.file], Array(2).fill(comparison?.error_map ?? b.picture.difference),
                [a.picture.overdraw, b.picture.overdraw]
            ][view.selectedIndex]
                .map(index => report.pictures[index]);
        under.src = pair[0] || report.pictures[a.picture.file];
        over.src = pair[1] || report.pictures[b.picture.file];
        caption.textContent = pair.every(source => source) ?
            'Drag across the picture. These are JPEG previews of the PNGs beside report.json.' :
            `There is no ${view.value} for both: maps are kept for variants that look different from their baseline.`;
    };
    const wipe = () => {
        over.style.clipPath = `inset(0 0 0 ${slider.value}%)`;
        edge.style.left = `${slider.value}%`;
    };
    for (const select of [left, right, view]) select.addEventListener('change', update);
    slider.addEventListener('input', wipe);
    update();
    wipe();
    return panel(
        'Pictures', '',
        html(
            'div', {class: 'controls'}, html('label', {}, 'Left ', left), html('label', {}, 'Right ', right),
            html('label', {}, 'Show ', view)),
        html('div', {class: 'wipe'}, under, over, edge, slider), caption);
}

function runSection(run) {
    const kMostSentences = 8;
    const kMostOpenRuns = 4;
    const sentences = run.tuning ? [] : run.comparisons.map(sentenceFor);
    const details = () =>
        [html(
             'div', {class: 'panels'}, timePanel(run), breakdownPanel(run), claimPanels(run), sweepPanels(run),
             qualityPanel(run), distributionPanel(run), sustainedPanel(run)),
         picturePanel(run),
         fold('All figures', () => run.shown.measurements.map(table)),
         run.shown.remarks.length > 0 &&
             fold(`Notes and audit (${run.shown.remarks.length})`, () => list(run.shown.remarks)),
    ];
    return html(
        'section', {}, html('h2', {}, run.shown.heading), html('p', {class: 'lead'}, run.gate?.summary ?? run.summary),
        run.device.type === 'software' &&
            html(
                'p', {class: 'unsure'},
                'These are software timings. Counts and pictures hold for any device; times do not.'),
        list([...run.shown.problems, ...sentences.slice(0, kMostSentences)]),
        sentences.length > kMostSentences && fold('More verdicts', () => list(sentences.slice(kMostSentences))),
        run.shown.findings.map(table),
        report.runs.length > kMostOpenRuns ? fold('Charts and pictures', details) : details());
}

function devicesSection() {
    const devices = [...new Set(report.runs.map(run => run.shown.device))];
    const panels = [...new Set(report.runs.map(run => run.scenario.name))]
                       .map(name => {
                           const runs = report.runs.filter(run => run.scenario.name === name);
                           const rows =
                               [...new Set(runs.flatMap(run => run.variants.map(variant => variant.name)))].flatMap(
                                   label => runs.flatMap(
                                                    run => having(run, 'frame_ms')
                                                               .filter(variant => variant.name === label)
                                                               .map(variant => [variant, run]))
                                                .map(
                                                    ([variant, run], index) => estimateBar(
                                                        index === 0 ? label : '', variant.metrics.frame_ms,
                                                        devices.indexOf(run.shown.device))));
                           return new Set(runs.map(run => run.shown.device)).size > 1 &&
                               panel(`${name}: frame time, ms`, '', bars(rows));
                       })
                       .filter(each => each);
    return panels.length > 0 &&
        html('section', {}, html('h2', {}, 'Devices side by side'), legend(devices),
             html('div', {class: 'panels'}, panels));
}

fill(document.body, {}, [
    html('h1', {}, 'drawbench report'),
    html('p', {class: 'faint'}, `${report.date ?? ''} · drawbench ${report.version ?? ''}`),
    report.claims.rows.length > 1 && html('section', {}, html('h2', {}, 'Published claims'), table(report.claims)),
    report.runs.length > 1 && report.claims.rows.length < 2 &&
        html(
            'section', {}, html('h2', {}, 'Verdicts'),
            list(report.runs.flatMap(
                run =>
                    [`${run.scenario.name} on ${run.shown.device}: ${run.gate?.summary ?? run.summary ?? ''}`,
                        ...run.shown.problems]))),
    report.runs.map(runSection),
    devicesSection(),
]);
