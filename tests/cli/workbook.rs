//! Reading a workbook back from its XML.

use std::fs::File;
use std::io;
use std::path::Path;

use roxmltree::{Document, Node};
use serde_json::{Value, json};
use zip::ZipArchive;

/// Each sheet's name, and its rows of numbers, strings and nulls. Every header must be frozen, and
/// no cell may have a formula.
pub fn sheets(path: &Path) -> Vec<(String, Vec<Vec<Value>>)> {
    let mut zip = ZipArchive::new(File::open(path).unwrap()).unwrap();
    let mut part =
        |name: &str| io::read_to_string(zip.by_name(&format!("xl/{name}.xml")).unwrap()).unwrap();
    let (strings, workbook) = (part("sharedStrings"), part("workbook"));
    let [strings, workbook] = [&strings, &workbook].map(|xml| Document::parse(xml).unwrap());
    let strings: Vec<_> = all(strings.root(), "t").map(|text| text.text()).collect();
    let mut sheets = Vec::new();
    for (number, sheet) in (1..).zip(all(workbook.root(), "sheet")) {
        let xml = part(&format!("worksheets/sheet{number}"));
        let xml = Document::parse(&xml).unwrap();
        let pane = all(xml.root(), "pane").next().unwrap();
        assert_eq!(pane.attribute("state"), Some("frozen"));
        assert_eq!(pane.attribute("ySplit"), Some("1"));
        assert_eq!(all(xml.root(), "f").count(), 0);
        let row = |row| {
            let mut cells = Vec::new();
            for cell in all(row, "c") {
                let column = cell.attribute("r").unwrap().as_bytes()[0] - b'A';
                cells.resize(column.into(), Value::Null);
                let value = all(cell, "v").next().unwrap().text().unwrap();
                cells.push(match cell.attribute("t") {
                    Some("s") => json!(strings[value.parse::<usize>().unwrap()]),
                    _ => serde_json::from_str(value).unwrap(),
                });
            }
            cells
        };
        let rows = all(xml.root(), "row").map(row).collect();
        sheets.push((sheet.attribute("name").unwrap().to_owned(), rows));
    }
    sheets
}

/// These columns of every row.
pub fn columns(rows: &[Vec<Value>], columns: &[usize]) -> Value {
    let cells = |row: &Vec<Value>| {
        columns
            .iter()
            .map(|&at| json!(row.get(at)))
            .collect::<Value>()
    };
    rows.iter().map(cells).collect()
}

fn all<'a>(node: Node<'a, 'a>, tag: &'static str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.descendants()
        .filter(move |node| node.has_tag_name(tag))
}
