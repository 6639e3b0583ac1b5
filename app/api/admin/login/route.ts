import { z } from "zod";
import { signIn, signOut } from "@/lib/base/http/console-auth";
import { publicRoute } from "@/lib/base/http/routes";

export const POST = publicRoute(async ({ request, services, body }) => {
  const { token } = await body(z.object({ token: z.string().max(1000) }));
  return Response.json({}, { headers: await signIn(services, request, token) });
});

export const DELETE = publicRoute(({ request }) => Response.json({}, { headers: signOut(request) }));
