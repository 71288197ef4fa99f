//! The public routes.

use super::quiet::QuietAnswers;
use super::{Asset, FrameAncestor, Notice, policy, privacy, upgrade};
use crate::Gateway;
use actix_web::http::header;
use actix_web::middleware::DefaultHeaders;
use actix_web::web::{self, Data, Path, Query};
use actix_web::{HttpRequest, HttpResponse, guard};
use bytes::Bytes;
use plaza_process::http::{self, Limits};
use plaza_protocol::TownView;
use plaza_town::MapId;
use serde::Deserialize;
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use tokio::net::TcpListener;

const LIMITS: Limits = Limits { connections: 2048, request_bytes: 32 << 10 };

/// What is served beside the town.
pub struct Site {
    /// The page's files, by name. `index.html` is served at `/`.
    pub page: HashMap<String, Asset>,
    pub frame_ancestors: Vec<FrameAncestor>,
    pub notice: Notice,
}

struct Routes {
    gateway: Rc<Gateway>,
    files: HashMap<String, Asset>,
    /// `/v1/town` in each of the town's languages, with the revision of the line book that it shows.
    editions: RefCell<HashMap<String, (u32, Asset)>>,
    images: RefCell<HashMap<String, Asset>>,
    drawings: RefCell<HashMap<MapId, Asset>>,
    quiet: RefCell<QuietAnswers>,
}

#[derive(Deserialize)]
struct Wishes {
    lang: Option<String>,
    zone: Option<String>,
    /// As in `hello`, with commas between.
    can: Option<String>,
}

impl Gateway {
    /// Serves collectors for as long as the process lives.
    pub async fn listen(self: Rc<Self>, listener: TcpListener, site: Site) {
        let mut files = site.page;
        files.insert("privacy".into(), Asset::file(".html", site.notice.html()));
        files.insert("privacy.css".into(), Asset::file(".css", privacy::STYLE));
        let routes = Data::new(Routes {
            gateway: self.clone(),
            files,
            editions: RefCell::default(),
            images: RefCell::default(),
            drawings: RefCell::default(),
            quiet: RefCell::default(),
        });
        let read = || web::route().guard(guard::Any(guard::Get()).or(guard::Head()));
        let configure = |config: &mut web::ServiceConfig| {
            let headers = DefaultHeaders::new()
                .add((header::CONTENT_SECURITY_POLICY, policy::header(&site.frame_ancestors)))
                .add((header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
                .add((header::REFERRER_POLICY, "no-referrer"))
                // Nothing here is private or uses a cookie, so a studio's page may ask from anywhere.
                .add((header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"));
            let scope = web::scope("")
                .wrap(headers)
                .app_data(routes)
                .route("/v1/town", read().to(town))
                .route("/v1/town/art/{path:.+}", read().to(art))
                .route("/v1/town/maps/{name:.+}", read().to(map))
                .route("/v1/quiet", read().to(quiet))
                .route("/v1/plaza", read().to(upgrade::not_upgraded))
                .route("/{name:[^/]*}", read().to(file));
            config.service(scope);
        };
        http::serve(listener, LIMITS, configure, move |request, stream, early| {
            upgrade::upgrade(&self, request, stream, early)
        })
        .await;
    }
}

async fn town(request: HttpRequest, routes: Data<Routes>, wishes: Query<Wishes>) -> HttpResponse {
    let language = routes.gateway.config.setting.town.language(wishes.lang.as_deref());
    let mut driver = routes.gateway.driver.borrow_mut();
    let (book, mut editions) = (driver.sessions.book(), routes.editions.borrow_mut());
    editions.retain(|_, (revision, _)| *revision == book.revision());
    let (_, edition) = editions.entry(language.into()).or_insert_with(|| {
        let (mark, lines) = (Some(book.mark(language)), book.lines(language).clone());
        let view = TownView { book: mark, lines, ..routes.gateway.config.setting.town.view(language) };
        (book.revision(), Asset::json(&view))
    });
    edition.answer(&request)
}

async fn art(request: HttpRequest, routes: Data<Routes>, path: Path<String>) -> HttpResponse {
    let Some((bytes, content_type)) = routes.gateway.config.setting.town.image(&path) else { return not_found() };
    let mut images = routes.images.borrow_mut();
    images
        .entry(path.into_inner())
        .or_insert_with(|| Asset::new(content_type, Bytes::copy_from_slice(bytes)))
        .answer(&request)
}

async fn map(request: HttpRequest, routes: Data<Routes>, name: Path<String>) -> HttpResponse {
    let atlas = routes.gateway.config.setting.town.atlas();
    let Some(map) = atlas.interior(&name) else { return not_found() };
    routes.drawings.borrow_mut().entry(map).or_insert_with(|| Asset::json(&atlas.drawing(map))).answer(&request)
}

async fn quiet(request: HttpRequest, routes: Data<Routes>, wishes: Query<Wishes>) -> HttpResponse {
    let config = &routes.gateway.config;
    let zone = config.zones.pick(wishes.zone.as_deref(), config.clock.wall());
    let follows_indoors = wishes.can.iter().flat_map(|words| words.split(',')).any(|word| word == "maps");
    routes.quiet.borrow_mut().get(config, (zone, follows_indoors)).answer(&request)
}

async fn file(request: HttpRequest, routes: Data<Routes>, name: Path<String>) -> HttpResponse {
    let name = if name.is_empty() { "index.html" } else { &name };
    routes.files.get(name).map_or_else(not_found, |asset| asset.answer(&request))
}

fn not_found() -> HttpResponse {
    HttpResponse::NotFound().body("Not found.\n")
}
