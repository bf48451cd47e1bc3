//! The names of the files that describe a package, in lower case.

pub const POLYGON: &str = "problem.xml";
pub const KILONOVA: &str = "grader.properties";
pub const ICPC: [&str; 2] = ["problem.yaml", "domjudge-problem.ini"];

/// Whether a file of this name makes its folder a package.
pub fn marks_package(name: &str) -> bool {
    [POLYGON, KILONOVA].contains(&name) || ICPC.contains(&name)
}
