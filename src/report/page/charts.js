function colorOf(index) { return `var(--c${index % 8})`; }

function legend(names) {
    return html(
        'div', {class: 'legend faint'},
        names.map((name, index) => html('span', {}, html('i', {style: `background:${colorOf(index)}`}), name)));
}

// Each row has a `label`, a `text`, `spans` of [from, to, colour], and perhaps a `whisker` of [from, to]. All start at
// 0.
function bars(rows) {
    const most = Math.max(...rows.flatMap(row => [...row.spans.map(span => span[1]), row.whisker?.[1] ?? 0])) || 1;
    const place = (from, to) => `left:${from / most * 100}%;width:${(to - from) / most * 100}%`;
    return html(
        'div', {class: 'bars'},
        rows.map(
            row =>
                [html('span', {}, row.label),
                 html(
                     'div', {class: 'track'}, row.spans.map(([from, to, color]) => html('div', {
                                                                style: `${place(from, to)};background:${colorOf(color)}`
                                                            })),
                     row.whisker && html('div', {class: 'whisker', style: place(...row.whisker)})),
                 html('span', {class: 'figure'}, row.text),
    ]));
}

function estimateBar(label, estimate, color = 0) {
    return {
        label,
        text: figure(estimate.value),
        spans: [[0, estimate.value, color]],
        whisker: estimate.low != null && [estimate.low, estimate.high]
    };
}

// From values to pixels. It is logarithmic where the values span over a hundredfold, and else includes 0 if asked to.
function axis(values, [start, end], fromZero) {
    let low = Math.min(...values, ...(fromZero ? [0] : []));
    let high = Math.max(...values);
    if (low > 0 && high / low > 100) {
        const ticks = [];
        for (let power = Math.ceil(Math.log10(low)); 10 ** power <= high; ++power) ticks.push(10 ** power);
        return {ticks, at: value => start + (end - start) * Math.log(value / low) / Math.log(high / low)};
    }
    const rough = (high - low || Math.abs(high) || 1) / 4;
    const unit = 10 ** Math.floor(Math.log10(rough));
    const step = unit * ([1, 2, 5].find(multiple => multiple * unit >= rough) ?? 10);
    low = Math.floor(low / step) * step;
    high = Math.max(Math.ceil(high / step) * step, low + step);
    const ticks = Array.from({length: Math.round((high - low) / step) + 1}, (_, index) => low + index * step);
    return {ticks, at: value => start + (end - start) * (value - low) / (high - low)};
}

// Each series has a `name` and `points` of {x, y, low, high, label}; `line` joins them, and `dots` marks them.
function plot(series, xTitle, yTitle) {
    const points = series.flatMap(each => each.points);
    const x = axis(points.map(point => point.x), [46, 400], false);
    const y = axis(points.map(point => point.high ?? point.y), [200, 24], true);
    const tick = value => value >= 1e6 ? `${figure(value / 1e6)}M` : figure(value);
    const marks = ({points, line, dots}, index) =>
        [line && svg('polyline', {
             points: points.map(point => `${x.at(point.x)},${y.at(point.y)}`).join(' '),
             fill: 'none',
             stroke: colorOf(index),
             'stroke-width': 2
         }),
         dots &&
             points.map(
                 point =>
                     [point.low != null && svg('line', {
                          x1: x.at(point.x),
                          x2: x.at(point.x),
                          y1: y.at(point.low),
                          y2: y.at(point.high),
                          stroke: colorOf(index)
                      }),
                      svg('circle', {cx: x.at(point.x), cy: y.at(point.y), r: 4, fill: colorOf(index)},
                          svg('title', {}, point.label ?? '')),
    ]),
    ];
    return [
        svg('svg', {viewBox: '0 0 420 240', role: 'img', 'aria-label': `${yTitle} against ${xTitle}`},
            y.ticks.map(
                value =>
                    [svg('line', {class: 'grid', x1: 46, x2: 400, y1: y.at(value), y2: y.at(value)}),
                     svg('text', {x: 40, y: y.at(value) + 4, 'text-anchor': 'end'}, tick(value))]),
            x.ticks.map(value => svg('text', {x: x.at(value), y: 216, 'text-anchor': 'middle'}, tick(value))),
            svg('text', {x: 400, y: 235, 'text-anchor': 'end'}, xTitle), svg('text', {x: 0, y: 12}, yTitle),
            series.map(marks)),
        series.length > 1 && legend(series.map(each => each.name)),
    ];
}
