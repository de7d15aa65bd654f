/// Examples in rows, features in columns.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Matrix {
    values: Vec<f32>,
    columns: usize,
}

impl Matrix {
    pub fn new(columns: usize) -> Self {
        Matrix::with_capacity(0, columns)
    }

    pub fn with_capacity(rows: usize, columns: usize) -> Self {
        Matrix { values: Vec::with_capacity(rows * columns), columns }
    }

    /// # Panics
    /// If the rows differ in length.
    pub fn from_rows<R: AsRef<[f32]>>(rows: impl IntoIterator<Item = R>) -> Self {
        let mut rows = rows.into_iter().peekable();
        let mut matrix = Matrix::new(rows.peek().map_or(0, |row| row.as_ref().len()));
        rows.for_each(|row| matrix.push(row.as_ref()));
        matrix
    }

    /// # Panics
    /// If the row has another length than the matrix has columns.
    pub fn push(&mut self, row: &[f32]) {
        assert_eq!(row.len(), self.columns, "a row needs one value a column");
        self.values.extend_from_slice(row);
    }

    pub fn column_means(&self) -> Vec<f32> {
        (0..self.columns())
            .map(|column| self.column(column).sum::<f32>() / self.rows().len() as f32)
            .collect()
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Row after row.
    pub fn values(&self) -> &[f32] {
        &self.values
    }

    pub fn row(&self, index: usize) -> &[f32] {
        &self.values[index * self.columns..][..self.columns]
    }

    pub fn rows(&self) -> std::slice::ChunksExact<'_, f32> {
        self.values.chunks_exact(self.columns.max(1))
    }

    pub fn column(&self, index: usize) -> impl Iterator<Item = f32> {
        self.rows().map(move |row| row[index])
    }
}
