// Everything goes into the page as nodes and text, never as markup.
function fill(node, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    node.append(...children.flat(Infinity).filter(child => child));
    return node;
}

function html(tag, attributes, ...children) { return fill(document.createElement(tag), attributes, children); }

function svg(tag, attributes, ...children) {
    return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

function figure(value) {
    return value >= 1000 ? Math.round(value).toLocaleString('en-US') : String(Number(value.toPrecision(3)));
}

function toneOf(text) {
    if (/^(holds|better|no worse|matches)$|× faster/.test(text)) return 'good';
    if (/^(does not hold|worse|DIFFERS|EMPTY)$|× slower|^FAILED /.test(text)) return 'bad';
    return /^(inconclusive|undecided)$|direction only$|^UNDECIDED /.test(text) ? 'unsure' : '';
}

function table({caption, columns, rows}) {
    const used = columns.map((_, index) => rows.some(row => row[index]));
    const cell = tag => (text, index) => used[index] &&
        html(tag, {
                      class: [columns[index].left && 'left', index > 0 && toneOf(text), text.length > 40 && 'long']
                                 .filter(name => name)
                                 .join(' ')
                                         },
             text);
    return [
        caption && html('p', {}, caption),
        rows.length > 0 &&
            html(
                'div', {class: 'scroll'},
                html(
                    'table', {}, html('tr', {}, columns.map(column => column.title).map(cell('th'))),
                    rows.map(row => html('tr', {}, row.map(cell('td')))))),
    ];
}

function list(lines) {
    return lines.length > 0 && html('ul', {}, lines.map(line => html('li', {class: toneOf(line)}, line)));
}

function panel(title, note, ...content) {
    return html('div', {}, html('h3', {}, title), content, note && html('p', {class: 'faint'}, note));
}

// Its content is made when it is first opened, which keeps a report of many runs quick.
function fold(title, makeContent) {
    const details = html('details', {}, html('summary', {}, title));
    details.addEventListener('toggle', () => fill(details, {}, [makeContent()]), {once: true});
    return details;
}
