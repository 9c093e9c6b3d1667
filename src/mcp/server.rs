//! Hands each MCP request to the tools, the resources or the prompt. rmcp speaks both protocol eras.

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, GetPromptRequestParams, GetPromptResponse,
    Implementation, ListPromptsResult, ListResourcesResult, ListToolsResult,
    PaginatedRequestParams, ReadResourceRequestParams, ReadResourceResponse, ServerCapabilities,
    ServerConfig,
};
use rmcp::service::NotificationContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};

use super::roots::DefaultFolder;
use super::tools::ToolSet;
use super::{prompt, resources};

type CallContext = rmcp::service::RequestContext<RoleServer>;
type Cursor = Option<PaginatedRequestParams>;
type Answer<T> = Result<T, ErrorData>;

const INSTRUCTIONS: &str = "Before you settle a plan, call pde_align with its draft and brief=true, \
    and read what is strong with pde_skill. pde_check finds what is broken in a plan. pde_plan turns \
    a request into stored, ordered tasks. To carry a plan out, repeat pde_next and pde_tick.";

/// It keeps no file between calls, so each sees them as they are then.
pub struct Server {
    pub workdir: DefaultFolder,
    pub tools: ToolSet,
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        let offered =
            ServerCapabilities::builder().enable_prompts().enable_resources().enable_tools();
        ServerConfig::new(offered.build())
            .with_server_info(Implementation::new("pde", env!("CARGO_PKG_VERSION")))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(&self, _: Cursor, _: CallContext) -> Answer<ListToolsResult> {
        Ok(ListToolsResult::with_all_items(self.tools.list()))
    }

    async fn call_tool(
        &self,
        call: CallToolRequestParams,
        context: CallContext,
    ) -> Answer<CallToolResponse> {
        let workdir = self.workdir.get(&context).await;
        Ok(self.tools.call(&workdir, &call.name, call.arguments.unwrap_or_default()).into())
    }

    async fn on_roots_list_changed(&self, _: NotificationContext<RoleServer>) {
        self.workdir.forget().await;
    }

    async fn list_resources(&self, _: Cursor, _: CallContext) -> Answer<ListResourcesResult> {
        Ok(ListResourcesResult::with_all_items(resources::list()))
    }

    async fn read_resource(
        &self,
        request: ReadResourceRequestParams,
        _: CallContext,
    ) -> Answer<ReadResourceResponse> {
        resources::read(&request.uri).map(Into::into)
    }

    async fn list_prompts(&self, _: Cursor, _: CallContext) -> Answer<ListPromptsResult> {
        Ok(ListPromptsResult::with_all_items(vec![prompt::describe()]))
    }

    async fn get_prompt(
        &self,
        request: GetPromptRequestParams,
        context: CallContext,
    ) -> Answer<GetPromptResponse> {
        let arguments = request.arguments.unwrap_or_default();
        let workdir = self.workdir.get(&context).await;
        let prompt = prompt::get(&workdir, &request.name, &arguments);
        prompt.map(Into::into).map_err(|error| ErrorData::invalid_params(error.to_string(), None))
    }
}
