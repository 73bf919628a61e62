package sandbox

func documentRoutes() []route {
	return []route{
		{
			name: GetDocument, pattern: "GET /docx/v1/documents/{id}", handle: (*Server).getDocument,
			scope: "docx:document:readonly", limits: perSecond(5), denied: errDocDenied,
		},
		{
			name: ListBlocks, pattern: "GET /docx/v1/documents/{id}/blocks", handle: (*Server).listBlocks,
			scope: "docx:document:readonly", limits: perSecond(5), denied: errDocDenied,
		},
		{
			name: ListChildren, pattern: "GET /docx/v1/documents/{id}/blocks/{block}/children", handle: (*Server).listChildren,
			scope: "docx:document:readonly", limits: perSecond(5), denied: errDocDenied,
		},
		{
			name: CreateDocument, pattern: "POST /docx/v1/documents", handle: (*Server).createDocument,
			scope: "docx:document", limits: perSecond(3), denied: errDocFolder,
		},
		{
			name: Convert, pattern: "POST /docx/v1/documents/blocks/convert", handle: (*Server).convert,
			scope: "docx:document.block:convert", denied: errDocDenied,
		},
		{
			name: CreateChildren, pattern: "POST /docx/v1/documents/{id}/blocks/{block}/children", handle: (*Server).createChildren,
			scope: "docx:document", limits: perSecond(3), denied: errDocDenied,
		},
		{
			name: CreateDescendants, pattern: "POST /docx/v1/documents/{id}/blocks/{block}/descendant", handle: (*Server).createDescendants,
			scope: "docx:document", limits: perSecond(3), denied: errDocDenied,
		},
		{
			name: DeleteChildren, pattern: "DELETE /docx/v1/documents/{id}/blocks/{block}/children/batch_delete", handle: (*Server).deleteChildren,
			scope: "docx:document", limits: perSecond(3), denied: errDocDenied,
		},
		{
			name: SheetValues, pattern: "GET /sheets/v2/spreadsheets/{id}/values/{range}", handle: (*Server).sheetValues,
			scope: "sheets:spreadsheet:readonly", limits: perSecond(100), denied: errSheetDenied,
		},
		{
			name: GetBlock, pattern: "GET /docx/v1/documents/{id}/blocks/{block}", handle: (*Server).getBlock,
			scope: "docx:document:readonly", limits: perSecond(5), denied: errDocDenied,
		},
		{
			name: RawContent, pattern: "GET /docx/v1/documents/{id}/raw_content", handle: (*Server).rawContent,
			scope: "docx:document:readonly", limits: perSecond(5), denied: errDocDenied,
		},
		{
			name: UpdateBlock, pattern: "PATCH /docx/v1/documents/{id}/blocks/{block}", handle: (*Server).updateBlock,
			scope: "docx:document", limits: perSecond(3), denied: errDocDenied,
		},
		{
			name: UpdateBlocks, pattern: "PATCH /docx/v1/documents/{id}/blocks/batch_update", handle: (*Server).updateBlocks,
			scope: "docx:document", limits: perSecond(3), denied: errDocDenied,
		},
		{
			name: DrawDiagram, pattern: "POST /board/v1/whiteboards/{id}/nodes/plantuml", handle: (*Server).drawDiagram,
			scope: "board:whiteboard:node:create", limits: perSecond(5), denied: errBoardDenied,
		},
	}
}

func driveRoutes() []route {
	return []route{
		{
			name: Metas, pattern: "POST /drive/v1/metas/batch_query", handle: (*Server).metas,
			scope: "drive:drive.metadata:readonly", limits: usualLimits, denied: errFolderDenied,
		},
		{
			name: ListFiles, pattern: "GET /drive/v1/files", handle: (*Server).listFiles,
			scope: "space:document:retrieve", limits: perSecond(20), denied: errFolderDenied,
		},
		{
			name: DeleteFile, pattern: "DELETE /drive/v1/files/{id}", handle: (*Server).deleteFile,
			scope: "space:document:delete", limits: perSecond(5), denied: errFolderDenied,
		},
		{
			name: CheckTask, pattern: "GET /drive/v1/files/task_check", handle: (*Server).checkTask,
			scope: "drive:drive.metadata:readonly", denied: errFolderDenied,
		},
		{
			name: UploadMedia, pattern: "POST /drive/v1/medias/upload_all", handle: (*Server).uploadMedia,
			scope: "docs:document.media:upload", limits: perSecond(5), denied: errFolderDenied,
		},
		{
			name: StartImport, pattern: "POST /drive/v1/import_tasks", handle: (*Server).startImport,
			scope: "docs:document:import", limits: slowLimits, denied: errImportFolder,
		},
		{
			name: ImportResult, pattern: "GET /drive/v1/import_tasks/{id}", handle: (*Server).importResult,
			scope: "docs:document:import", limits: usualLimits, denied: errImportDenied,
		},
	}
}

func permissionRoutes() []route {
	return []route{
		{
			name: ListCollaborators, pattern: "GET /drive/v1/permissions/{id}/members", handle: (*Server).listCollaborators,
			scope: "docs:permission.member:retrieve", limits: usualLimits, denied: errPermDenied,
		},
		{
			name: CheckPermission, pattern: "GET /drive/v1/permissions/{id}/members/auth", handle: (*Server).checkPermission,
			scope: "docs:permission.member:auth", limits: slowLimits, denied: errPermDenied,
		},
		{
			name: AddCollaborator, pattern: "POST /drive/v1/permissions/{id}/members", handle: (*Server).addCollaborator,
			scope: "docs:permission.member:create", limits: slowLimits, denied: errPermNoShare,
		},
		{
			name: PublicV1, pattern: "GET /drive/v1/permissions/{id}/public", handle: (*Server).getSettings,
			scope: "docs:permission.setting:read", limits: usualLimits, denied: errPermDenied,
		},
		{
			name: PublicV2, pattern: "GET /drive/v2/permissions/{id}/public", handle: (*Server).getSettings,
			scope: "docs:permission.setting:read", limits: usualLimits, denied: errPermDenied,
		},
		{
			name: RemoveCollaborator, pattern: "DELETE /drive/v1/permissions/{id}/members/{member}", handle: (*Server).removeCollaborator,
			scope: "docs:permission.member:delete", limits: slowLimits, denied: errPermNoShare,
		},
		{
			name: SetPublicV1, pattern: "PATCH /drive/v1/permissions/{id}/public", handle: (*Server).changeSettings,
			scope: "docs:permission.setting:write_only", limits: slowLimits, denied: errPermDenied,
		},
		{
			name: SetPublicV2, pattern: "PATCH /drive/v2/permissions/{id}/public", handle: (*Server).changeSettings,
			scope: "docs:permission.setting:write_only", limits: slowLimits, denied: errPermDenied,
		},
	}
}

func wikiRoutes() []route {
	return []route{
		{
			name: GetNode, pattern: "GET /wiki/v2/spaces/get_node", handle: (*Server).getNode,
			scope: "wiki:node:read", limits: slowLimits, denied: errWikiDenied,
		},
		{
			name: GetSpace, pattern: "GET /wiki/v2/spaces/{id}", handle: (*Server).getSpace,
			scope: "wiki:space:read", limits: slowLimits, denied: errWikiDenied,
		},
		{
			name: SpaceMembers, pattern: "GET /wiki/v2/spaces/{id}/members", handle: (*Server).spaceMembers,
			scope: "wiki:member:retrieve", limits: slowLimits, denied: errWikiDenied,
		},
		{
			name: SpaceNodes, pattern: "GET /wiki/v2/spaces/{id}/nodes", handle: (*Server).spaceNodes,
			scope: "wiki:node:retrieve", limits: slowLimits, denied: errWikiDenied,
		},
		{
			name: CreateNode, pattern: "POST /wiki/v2/spaces/{id}/nodes", handle: (*Server).createNode,
			scope: "wiki:node:create", limits: slowLimits, denied: errWikiDenied,
		},
		{
			name: RenameNode, pattern: "POST /wiki/v2/spaces/{id}/nodes/{node}/update_title", handle: (*Server).renameNode,
			scope: "wiki:node:update", limits: slowLimits, denied: errWikiDenied,
		},
	}
}
