//! The OpenAPI document, made from the operations and their types.

use serde_json::{Map, Value, json};
use utoipa::ToSchema;

use super::LARGEST_BATCH;
use super::operations::{Check, Compare, Operation, Score, Suggest};
use crate::Problem;

#[derive(Default)]
struct Document {
    paths: Map<String, Value>,
    schemas: Map<String, Value>,
}

impl Document {
    /// Adds a type and those inside it, and gives a reference to it.
    fn schema<T: ToSchema>(&mut self) -> Value {
        let mut all = vec![(T::name().into_owned(), T::schema())];
        T::schemas(&mut all);
        self.schemas.extend(all.into_iter().map(|(name, schema)| (name, json!(schema))));
        json!({ "$ref": format!("#/components/schemas/{}", T::name()) })
    }

    fn path(&mut self, path: String, summary: String, (kind, request): (&str, Value), reply: Value) {
        let problem = json!({ "application/problem+json": { "schema": self.schema::<Problem>() } });
        let operation = json!({
            "operationId": path.replace('/', "_"),
            "summary": summary,
            "requestBody": { "required": true, "content": { kind: { "schema": request } } },
            "responses": {
                "200": { "description": "The result", "content": { "application/json": { "schema": reply } } },
                "4XX": { "description": "The request is malformed, too large, not allowed, or in a language that Plainly lacks", "content": problem },
            },
        });
        self.paths.insert(format!("/api/v1/{path}"), json!({ "post": operation }));
    }

    fn add<O: Operation>(&mut self, takes_files: bool) {
        let (request, reply) = (self.schema::<O::Request>(), self.schema::<O::Reply>());
        let items = json!({ "type": "array", "maxItems": LARGEST_BATCH, "items": request });
        let batch = json!({ "type": "object", "required": ["items"], "properties": { "items": items } });
        let outcome =
            json!({ "type": "object", "properties": { "result": reply, "error": self.schema::<Problem>() } });
        let about = format!("{}, for each item in order", O::ABOUT);
        self.path(
            format!("{}/batch", O::NAME),
            about,
            ("application/json", batch),
            json!({ "type": "array", "items": outcome }),
        );
        if takes_files {
            let (text, file) = (json!({ "type": "string" }), json!({ "type": "string", "format": "binary" }));
            let fields = json!({ "file": file, "lang": text, "model": text, "audience": text, "messages": text, "targets": text, "known_words": text });
            let form = json!({ "type": "object", "required": ["file"], "properties": fields });
            self.path(
                format!("{}/file", O::NAME),
                format!("{}, for an uploaded document", O::ABOUT),
                ("multipart/form-data", form),
                reply.clone(),
            );
        }
        self.path(O::NAME.into(), O::ABOUT.into(), ("application/json", request), reply);
    }
}

pub fn document() -> Value {
    let mut own = Document::default();
    own.add::<Score>(true);
    own.add::<Check>(true);
    own.add::<Suggest>(false);
    own.add::<Compare>(false);
    json!({
        "openapi": "3.1.0",
        "info": { "title": "Plainly", "version": env!("CARGO_PKG_VERSION") },
        "paths": own.paths,
        "security": [{}, { "token": [] }],
        "components": { "schemas": own.schemas, "securitySchemes": { "token": { "type": "http", "scheme": "bearer" } } },
    })
}
